#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

struct Pos { int y, x; };
const int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};
char a[1001][1002];
bool vis[1001][1001];
int w, h;

int escape() {
    queue<Pos> fire, man;
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) {
            vis[i][j] = false;
            if (a[i][j] == '*') fire.push({i, j});
            else if (a[i][j] == '@') man.push({i, j});
        }
    for (int sec = 1; !man.empty(); sec++) {
        for (int s = fire.size(); s > 0; s--) {
            Pos p = fire.front(); fire.pop();
            for (int d = 0; d < 4; d++) {
                int y = p.y + dy[d], x = p.x + dx[d];
                if (y < 0 || y >= h || x < 0 || x >= w) continue;
                if (a[y][x] == '#' || a[y][x] == '*') continue;
                a[y][x] = '*';
                fire.push({y, x});
            }
        }
        for (int s = man.size(); s > 0; s--) {
            Pos p = man.front(); man.pop();
            vis[p.y][p.x] = true;
            for (int d = 0; d < 4; d++) {
                int y = p.y + dy[d], x = p.x + dx[d];
                if (y < 0 || y >= h || x < 0 || x >= w) return sec;
                if (a[y][x] == '.' && !vis[y][x]) man.push({y, x});
            }
        }
    }
    return -1;
}

int main() {
    int tc;
    scanf("%d", &tc);
    while (tc--) {
        scanf("%d %d", &w, &h);
        for (int i = 0; i < h; i++) scanf("%s", a[i]);
        int r = escape();
        if (r < 0) puts("IMPOSSIBLE");
        else printf("%d\n", r);
    }
    return 0;
}
