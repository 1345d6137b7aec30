#include <iostream>
#include <queue>
using namespace std;

struct Node { int y, x, keys, dist; };

int N, M;
char maze[50][51];
bool visited[50][50][1 << 6];
const int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};

int main() {
    cin >> N >> M;
    queue<Node> q;
    for (int i = 0; i < N; i++) {
        cin >> maze[i];
        for (int j = 0; j < M; j++) {
            if (maze[i][j] == '0') q.push({i, j, 0, 0});
        }
    }
    while (!q.empty()) {
        Node cur = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int y = cur.y + dy[d], x = cur.x + dx[d], keys = cur.keys;
            if (y < 0 || x < 0 || y >= N || x >= M) continue;
            char cell = maze[y][x];
            if (cell == '#') continue;
            if (cell == '1') {
                cout << cur.dist + 1 << endl;
                return 0;
            }
            if ('a' <= cell && cell <= 'f') keys |= 1 << (cell - 'a');
            if ('A' <= cell && cell <= 'F' && !(keys >> (cell - 'A') & 1)) continue;
            if (visited[y][x][keys]) continue;
            visited[y][x][keys] = true;
            q.push({y, x, keys, cur.dist + 1});
        }
    }
    cout << -1 << endl;
}
