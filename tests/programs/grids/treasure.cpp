#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

int n, m;
char chart[50][51];
int dist[50][50];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int farthest(int sr, int sc) {
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    q.push({sr, sc});
    dist[sr][sc] = 0;
    int last = 0;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        last = dist[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            if (chart[nr][nc] == 'W' || dist[nr][nc] != -1) continue;
            dist[nr][nc] = last + 1;
            q.push({nr, nc});
        }
    }
    return last;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", chart[r]);
    int answer = 0;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            if (chart[r][c] == 'W') continue;
            int hours = farthest(r, c);
            if (hours > answer) answer = hours;
        }
    }
    printf("%d\n", answer);
}
