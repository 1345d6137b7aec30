#include <iostream>
#include <queue>
using namespace std;

struct Node { int r, c, jumps, dist; };

int k, w, h;
int board[200][200];
bool visited[200][200][32];
// Four steps, then eight jumps.
const int dr[] = {0, 1, 0, -1, -2, -2, -1, -1, 1, 1, 2, 2};
const int dc[] = {1, 0, -1, 0, -1, 1, -2, 2, -2, 2, -1, 1};

int bfs() {
    queue<Node> q;
    q.push({0, 0, 0, 0});
    visited[0][0][0] = true;
    while (!q.empty()) {
        Node cur = q.front();
        q.pop();
        if (cur.r == h - 1 && cur.c == w - 1) return cur.dist;
        int moves = cur.jumps < k ? 12 : 4;
        for (int d = 0; d < moves; d++) {
            int r = cur.r + dr[d], c = cur.c + dc[d], jumps = cur.jumps + (d >= 4);
            if (r < 0 || c < 0 || r >= h || c >= w) continue;
            if (board[r][c] == 1) continue;
            if (visited[r][c][jumps]) continue;
            visited[r][c][jumps] = true;
            q.push({r, c, jumps, cur.dist + 1});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    cin >> k >> w >> h;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) cin >> board[r][c];
    cout << bfs() << "\n";
}
