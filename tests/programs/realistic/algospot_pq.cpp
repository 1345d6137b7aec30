#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;
typedef pair<int, int> pii;

int m, n;
string room[101];
bool done[101][101];
int dir[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

int dijkstra() {
    priority_queue<pair<int, pii>> pq;
    pq.push({0, {0, 0}});
    done[0][0] = true;
    while (!pq.empty()) {
        int cost = pq.top().first;
        int y = pq.top().second.first;
        int x = pq.top().second.second;
        pq.pop();
        if (y == n - 1 && x == m - 1) return cost;
        for (auto &d : dir) {
            int ny = y + d[0], nx = x + d[1];
            if (ny < 0 || nx < 0 || ny >= n || nx >= m || done[ny][nx]) continue;
            done[ny][nx] = true;
            pq.push({cost + (room[ny][nx] - '0'), {ny, nx}});
        }
    }
    return 0;
}

int main() {
    cin >> m >> n;
    for (int i = 0; i < n; i++) cin >> room[i];
    cout << dijkstra() << endl;
    return 0;
}
