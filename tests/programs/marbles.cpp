#include <bits/stdc++.h>
using namespace std;

struct Ball { int y, x; bool out; };
struct State { Ball red, blue; int count; };

int n, m;
char board[11][11];
bool visited[11][11][11][11];
int dy[4] = {0, 0, 1, -1};
int dx[4] = {1, -1, 0, 0};

void roll(Ball &ball, const Ball &other, int d) {
    while (!ball.out) {
        int y = ball.y + dy[d], x = ball.x + dx[d];
        if (board[y][x] == '#') break;
        if (!other.out && y == other.y && x == other.x) break;
        ball.y = y;
        ball.x = x;
        if (board[y][x] == 'O') ball.out = true;
    }
}

int bfs(State start) {
    queue<State> q;
    q.push(start);
    while (!q.empty()) {
        State now = q.front();
        q.pop();
        if (now.count >= 10) break;
        for (int d = 0; d < 4; d++) {
            Ball red = now.red, blue = now.blue;
            bool redFirst = (red.y - blue.y) * dy[d] + (red.x - blue.x) * dx[d] > 0;
            if (redFirst) {
                roll(red, blue, d);
                roll(blue, red, d);
            } else {
                roll(blue, red, d);
                roll(red, blue, d);
            }
            if (blue.out) continue;
            if (red.out) return now.count + 1;
            if (visited[red.y][red.x][blue.y][blue.x]) continue;
            visited[red.y][red.x][blue.y][blue.x] = true;
            q.push({red, blue, now.count + 1});
        }
    }
    return -1;
}

int main() {
    cin >> n >> m;
    State start{};
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            cin >> board[i][j];
            if (board[i][j] == 'R') start.red = {i, j, false};
            if (board[i][j] == 'B') start.blue = {i, j, false};
        }
    }
    cout << bfs(start) << "\n";
}
