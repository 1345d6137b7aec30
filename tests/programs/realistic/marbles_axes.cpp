#include <cstdio>

struct P { int x, y; };
int n, m;
char g[12][12];

P push(P p, int dx, int dy) {
    while (g[p.x][p.y] != 'O' && g[p.x + dx][p.y + dy] != '#') {
        p.x += dx;
        p.y += dy;
    }
    return p;
}

bool vertical(P red, P blue, int left);

bool horizontal(P red, P blue, int left) {
    if (left == 0) return false;
    for (int d = -1; d <= 1; d += 2) {
        P r = push(red, 0, d), b = push(blue, 0, d);
        if (g[b.x][b.y] == 'O') continue;
        if (g[r.x][r.y] == 'O')
            return true;
        if (r.x == b.x && r.y == b.y) {
            if (red.y * d < blue.y * d) r.y -= d;
            else b.y -= d;
        }
        if (vertical(r, b, left - 1)) return true;
    }
    return false;
}

bool vertical(P red, P blue, int left) {
    if (left == 0) return false;
    for (int d = -1; d <= 1; d += 2) {
        P r = push(red, d, 0), b = push(blue, d, 0);
        if (g[r.x][r.y] == 'O') return true;
        if (g[b.x][b.y] == 'O') continue;
        if (r.x == b.x && r.y == b.y) {
            if (red.x * d < blue.x * d) r.x -= d;
            else b.x -= d;
        }
        if (horizontal(r, b, left - 1)) return true;
    }
    return false;
}

int main() {
    P red = {0, 0}, blue = {0, 0};
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%s", g[i]);
        for (int j = 0; j < m; j++) {
            if (g[i][j] == 'R') red = {i, j};
            if (g[i][j] == 'B') blue = {i, j};
        }
    }
    printf("%d\n", horizontal(red, blue, 10) || vertical(red, blue, 10));
}
