#include <cstdio>
#include <queue>
using namespace std;

char campus[600][601];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    queue<pair<int, int>> q;
    for (int r = 0; r < n; r++) {
        scanf("%s", campus[r]);
        for (int c = 0; c < m; c++) {
            if (campus[r][c] != 'I') continue;
            campus[r][c] = 'X';
            q.push({r, c});
        }
    }
    int friends = 0;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m || campus[nr][nc] == 'X') continue;
            if (campus[nr][nc] == 'P') friends++;
            campus[nr][nc] = 'X';
            q.push({nr, nc});
        }
    }
    if (friends == 0) puts("TT");
    else printf("%d\n", friends);
}
