#include <cstdio>
#include <deque>
using namespace std;

const int INF = 1000000;
int n, m;
int wall[100][100], cost[100][100];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    scanf("%d %d", &m, &n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            scanf("%1d", &wall[r][c]);
            cost[r][c] = INF;
        }
    }
    deque<pair<int, int>> q;
    q.push_back({0, 0});
    cost[0][0] = 0;
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop_front();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            int price = wall[nr][nc];
            if (cost[nr][nc] <= cost[r][c] + price) continue;
            cost[nr][nc] = cost[r][c] + price;
            if (price == 0) q.push_front({nr, nc});
            else q.push_back({nr, nc});
        }
    }
    printf("%d\n", cost[n - 1][m - 1]);
}
