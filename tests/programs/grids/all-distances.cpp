#include <iostream>
#include <queue>
using namespace std;

int land[1000][1000], dist[1000][1000];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    queue<pair<int, int>> q;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            cin >> land[r][c];
            dist[r][c] = -1;
            if (land[r][c] == 2) {
                dist[r][c] = 0;
                q.push({r, c});
            }
        }
    }
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            if (land[nr][nc] == 0 || dist[nr][nc] != -1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) cout << (land[r][c] == 0 ? 0 : dist[r][c]) << ' ';
        cout << '\n';
    }
}
