#include <cstring>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Node { int r, c, cleaned, dist; };

int w, h, dirt;
string room[20];
int bit[20][20];
bool visited[20][20][1024];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int bfs(Node start) {
    if (dirt == 0) return 0;
    memset(visited, 0, sizeof visited);
    queue<Node> q;
    q.push(start);
    visited[start.r][start.c][0] = true;
    while (!q.empty()) {
        Node cur = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int r = cur.r + dr[d], c = cur.c + dc[d];
            if (r < 0 || c < 0 || r >= h || c >= w || room[r][c] == 'x') continue;
            int cleaned = cur.cleaned | bit[r][c];
            if (visited[r][c][cleaned]) continue;
            if (cleaned == (1 << dirt) - 1) return cur.dist + 1;
            visited[r][c][cleaned] = true;
            q.push({r, c, cleaned, cur.dist + 1});
        }
    }
    return -1;
}

int main() {
    while (cin >> w >> h && w != 0) {
        Node start = {};
        dirt = 0;
        memset(bit, 0, sizeof bit);
        for (int r = 0; r < h; r++) {
            cin >> room[r];
            for (int c = 0; c < w; c++) {
                if (room[r][c] == 'o') start = {r, c, 0, 0};
                if (room[r][c] == '*') bit[r][c] = 1 << dirt++;
            }
        }
        cout << bfs(start) << "\n";
    }
}
