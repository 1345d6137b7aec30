#include <stdio.h>

char maze[50][51];
int dist[50 * 50 * 64], queue[50 * 50 * 64];

int main(void) {
    int n, m, head = 0, tail = 0;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        scanf("%s", maze[y]);
        for (int x = 0; x < m; x++)
            if (maze[y][x] == '0') dist[queue[tail++] = (y * 50 + x) * 64] = 1;
    }
    while (head < tail) {
        int now = queue[head++];
        for (int d = 0; d < 4; d++) {
            int y = now / 64 / 50 + (d == 0) - (d == 1), x = now / 64 % 50 + (d == 2) - (d == 3);
            if (y < 0 || y >= n || x < 0 || x >= m || maze[y][x] == '#') continue;
            int cell = maze[y][x], keys = now % 64;
            if (cell == '1') return !printf("%d\n", dist[now]);
            if (cell >= 'a') keys |= 1 << (cell - 'a');
            else if (cell >= 'A' && !(keys & 1 << (cell - 'A'))) continue;
            int next = (y * 50 + x) * 64 + keys;
            if (!dist[next]) dist[queue[tail++] = next] = dist[now] + 1;
        }
    }
    puts("-1");
    return 0;
}
