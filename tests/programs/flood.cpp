#include <cstdio>
#include <queue>
using namespace std;

const int NEVER = 1e9;
int R, C;
char forest[52][52];
int wet[52][52], dist[52][52];
int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

bool inside(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

int main() {
    scanf("%d %d", &R, &C);
    queue<pair<int, int>> water, hog;
    for (int r = 0; r < R; r++) {
        scanf("%s", forest[r]);
        for (int c = 0; c < C; c++) {
            wet[r][c] = NEVER;
            dist[r][c] = -1;
            if (forest[r][c] == '*') { wet[r][c] = 0; water.push({r, c}); }
            if (forest[r][c] == 'S') { dist[r][c] = 0; hog.push({r, c}); }
        }
    }
    for (; !water.empty(); water.pop()) {
        auto [r, c] = water.front();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (!inside(nr, nc) || wet[nr][nc] != NEVER) continue;
            if (forest[nr][nc] == 'X' || forest[nr][nc] == 'D') continue;
            wet[nr][nc] = wet[r][c] + 1;
            water.push({nr, nc});
        }
    }
    for (; !hog.empty(); hog.pop()) {
        auto [r, c] = hog.front();
        if (forest[r][c] == 'D') {
            printf("%d\n", dist[r][c]);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (!inside(nr, nc) || dist[nr][nc] >= 0 || forest[nr][nc] == 'X') continue;
            if (wet[nr][nc] <= dist[r][c] + 1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            hog.push({nr, nc});
        }
    }
    puts("KAKTUS");
}
