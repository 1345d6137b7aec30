#include <iostream>
#include <queue>
using namespace std;

struct Node { int x, y, used, dist; };

int n, m, hx, hy, ex, ey;
int maze[1002][1002];
bool visited[1002][1002][2];
const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m >> hx >> hy >> ex >> ey;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) cin >> maze[i][j];
    queue<Node> q;
    q.push({hx, hy, 0, 0});
    visited[hx][hy][0] = true;
    while (!q.empty()) {
        Node cur = q.front();
        q.pop();
        if (cur.x == ex && cur.y == ey) {
            cout << cur.dist << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int x = cur.x + dx[d], y = cur.y + dy[d];
            if (x < 1 || y < 1 || x > n || y > m) continue;
            int used = cur.used + maze[x][y];
            if (used > 1 || visited[x][y][used]) continue;
            visited[x][y][used] = true;
            q.push({x, y, used, cur.dist + 1});
        }
    }
    cout << "-1\n";
}
