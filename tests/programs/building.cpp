#include <cstring>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

int w, h;
string room[1000];
int dist[1000][1000];
int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};
const char HERO = '@', FIRE = '*';

int escape() {
    queue<pair<int, int>> q;
    for (char first : {FIRE, HERO})
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                if (room[y][x] == first) { q.push({y, x}); dist[y][x] = 0; }
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || ny >= h || nx < 0 || nx >= w) {
                if (room[y][x] == HERO) return dist[y][x] + 1;
            } else if (room[ny][nx] == '.') {
                room[ny][nx] = room[y][x];
                dist[ny][nx] = dist[y][x] + 1;
                q.push({ny, nx});
            }
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int cases;
    cin >> cases;
    while (cases--) {
        cin >> w >> h;
        for (int y = 0; y < h; y++) cin >> room[y];
        int seconds = escape();
        cout << (seconds < 0 ? "IMPOSSIBLE" : to_string(seconds)) << "\n";
    }
}
