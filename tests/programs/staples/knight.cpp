#include <iostream>
#include <queue>
using namespace std;

int n;
int dist[301][301];
const int dr[] = {-2, -2, -1, -1, 1, 1, 2, 2};
const int dc[] = {-1, 1, -2, 2, -2, 2, -1, 1};

int bfs(int startR, int startC, int goalR, int goalC) {
    for (int r = 0; r <= n; r++)
        for (int c = 0; c <= n; c++) dist[r][c] = -1;
    queue<pair<int, int>> q;
    q.push({startR, startC});
    dist[startR][startC] = 0;
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop();
        if (r == goalR && c == goalC) return dist[r][c];
        for (int d = 0; d < 8; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= n || dist[nr][nc] != -1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    return -1;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int a, b, c, d;
        cin >> n >> a >> b >> c >> d;
        cout << bfs(a, b, c, d) << "\n";
    }
}
