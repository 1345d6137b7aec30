#include <cstdio>
#include <cstring>

int n;
int height[100][100];
bool visited[100][100];

void dfs(int r, int c, int water) {
    if (r < 0 || c < 0 || r >= n || c >= n) return;
    if (visited[r][c] || height[r][c] <= water) return;
    visited[r][c] = true;
    dfs(r + 1, c, water);
    dfs(r - 1, c, water);
    dfs(r, c + 1, water);
    dfs(r, c - 1, water);
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &height[r][c]);
    int answer = 0;
    for (int water = 0; water <= 100; water++) {
        memset(visited, 0, sizeof visited);
        int areas = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (visited[r][c] || height[r][c] <= water) continue;
                areas++;
                dfs(r, c, water);
            }
        }
        if (areas > answer) answer = areas;
    }
    printf("%d\n", answer);
}
