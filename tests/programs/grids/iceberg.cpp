#include <cstdio>
#include <cstring>

int n, m;
int ice[300][300], before[300][300];
bool visited[300][300];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

// The border is sea, so the neighbours of ice are always on the board.
void dfs(int r, int c) {
    visited[r][c] = true;
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (ice[nr][nc] > 0 && !visited[nr][nc]) dfs(nr, nc);
    }
}

int countPieces() {
    memset(visited, 0, n * sizeof visited[0]);
    int pieces = 0;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            if (ice[r][c] == 0 || visited[r][c]) continue;
            pieces++;
            dfs(r, c);
        }
    }
    return pieces;
}

void melt() {
    memcpy(before, ice, n * sizeof ice[0]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            for (int d = 0; d < 4 && ice[r][c] > 0; d++)
                if (before[r + dr[d]][c + dc[d]] == 0) ice[r][c]--;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) scanf("%d", &ice[r][c]);
    int years = 0, pieces;
    while ((pieces = countPieces()) == 1) {
        melt();
        years++;
    }
    printf("%d\n", pieces == 0 ? 0 : years);
}
