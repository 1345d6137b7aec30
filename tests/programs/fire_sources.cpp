#include <iostream>
#include <queue>
#include <string>
using namespace std;

int h, w, burns[1000][1000], walked[1000][1000];
string maze[1000];
int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

// Lowers the times in `table` by a search from one cell. Gives the first step off the board.
int search(int y, int x, int table[1000][1000]) {
    queue<pair<int, int>> q;
    q.push({y, x});
    table[y][x] = 0;
    for (; !q.empty(); q.pop()) {
        auto [r, c] = q.front();
        for (int d = 0; d < 4; d++) {
            int nr = r + dy[d], nc = c + dx[d], time = table[r][c] + 1;
            if (nr < 0 || nr >= h || nc < 0 || nc >= w) {
                if (table == walked) return time;
            } else if (maze[nr][nc] != '#' && maze[nr][nc] != 'F' && time < table[nr][nc] && time < burns[nr][nc]) {
                table[nr][nc] = time;
                q.push({nr, nc});
            }
        }
    }
    return 0;
}

int main() {
    cin >> h >> w;
    for (int y = 0; y < h; y++) {
        cin >> maze[y];
        for (int x = 0; x < w; x++) burns[y][x] = walked[y][x] = 1e9;
    }
    int time = 0;
    for (char who : {'F', 'J'})
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                if (maze[y][x] == who) time = search(y, x, who == 'F' ? burns : walked);
    cout << (time ? to_string(time) : "IMPOSSIBLE") << "\n";
}
