#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;

string board[8];
bool visited[8][8][9];

bool wall(int r, int c, int t) { return r - t >= 0 && board[r - t][c] == '#'; }

int main() {
    for (int i = 0; i < 8; i++) cin >> board[i];
    queue<tuple<int, int, int>> q;
    q.push({7, 0, 0});
    while (!q.empty()) {
        auto [r, c, t] = q.front();
        q.pop();
        if (r == 0 && c == 7) {
            cout << 1;
            return 0;
        }
        for (int dr = -1; dr <= 1; dr++) {
            for (int dc = -1; dc <= 1; dc++) {
                int nr = r + dr, nc = c + dc, nt = min(t + 1, 8);
                if (nr < 0 || nr >= 8 || nc < 0 || nc >= 8) continue;
                if (wall(nr, nc, t) || wall(nr, nc, t + 1)) continue;
                if (visited[nr][nc][nt]) continue;
                visited[nr][nc][nt] = true;
                q.push({nr, nc, nt});
            }
        }
    }
    cout << 0;
}
