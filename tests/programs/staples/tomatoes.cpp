#include <iostream>
#include <queue>
using namespace std;

int n, m;
int box[1000][1000];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int ripen(queue<pair<int, int>> q) {
    int days = 0;
    while (!q.empty()) {
        for (int today = q.size(); today > 0; today--) {
            int r = q.front().first, c = q.front().second;
            q.pop();
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (nr < 0 || nc < 0 || nr >= n || nc >= m || box[nr][nc] != 0) continue;
                box[nr][nc] = 1;
                q.push({nr, nc});
            }
        }
        if (!q.empty()) days++;
    }
    return days;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> m >> n;
    queue<pair<int, int>> ripe;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            cin >> box[r][c];
            if (box[r][c] == 1) ripe.push({r, c});
        }
    }
    int answer = ripen(ripe);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (box[i][j] == 0) answer = -1;
    cout << answer << "\n";
}
