#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int dist[100][100];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int solution(vector<vector<int> > maps) {
    int n = maps.size(), m = maps[0].size();
    queue<pair<int, int>> q;
    q.push({0, 0});
    dist[0][0] = 1;
    while (!q.empty()) {
        int x = q.front().first, y = q.front().second;
        q.pop();
        if (x == n - 1 && y == m - 1) return dist[x][y];
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (maps[nx][ny] == 0 || dist[nx][ny] != 0) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    return -1;
}

int main() {
    cout << solution({{1, 0}, {1, 1}}) << endl;
}
