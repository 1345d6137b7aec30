#include <cstdio>
#include <cstring>

int n, m, answer;
int lab[8][8], trial[8][8];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

void spread(int r, int c) {
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (nr < 0 || nc < 0 || nr >= n || nc >= m || trial[nr][nc] != 0) continue;
        trial[nr][nc] = 2;
        spread(nr, nc);
    }
}

int safeCells() {
    memcpy(trial, lab, sizeof lab);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (lab[r][c] == 2) spread(r, c);
    int safe = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (trial[r][c] == 0) safe++;
    return safe;
}

void build(int from, int walls) {
    if (walls == 3) {
        int safe = safeCells();
        if (safe > answer) answer = safe;
        return;
    }
    for (int i = from; i < n * m; i++) {
        int r = i / m, c = i % m;
        if (lab[r][c] != 0) continue;
        lab[r][c] = 1;
        build(i + 1, walls + 1);
        lab[r][c] = 0;
    }
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) scanf("%d", &lab[r][c]);
    build(0, 0);
    printf("%d\n", answer);
}
