#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Node { int r, c, broken, dist; };

int n, m, k;
string board[1000];
bool visited[1000][1000][11];
const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};

int bfs() {
    queue<Node> q;
    q.push({0, 0, 0, 1});
    visited[0][0][0] = true;
    while (!q.empty()) {
        Node cur = q.front();
        q.pop();
        if (cur.r == n - 1 && cur.c == m - 1) return cur.dist;
        for (int d = 0; d < 4; d++) {
            int r = cur.r + dr[d], c = cur.c + dc[d];
            if (r < 0 || c < 0 || r >= n || c >= m) continue;
            int broken = cur.broken + (board[r][c] == '1');
            if (broken > k) continue;
            if (visited[r][c][broken]) continue;
            visited[r][c][broken] = true;
            q.push({r, c, broken, cur.dist + 1});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m >> k;
    for (int r = 0; r < n; r++) cin >> board[r];
    cout << bfs() << "\n";
}
