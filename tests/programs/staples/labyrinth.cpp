#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

int n, m;
string grid[1000];
bool visited[1000][1000];
char came[1000][1000];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m;
    queue<pair<int, int>> q;
    for (int r = 0; r < n; r++) {
        cin >> grid[r];
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'A') {
                visited[r][c] = true;
                q.push({r, c});
            }
        }
    }
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop();
        if (grid[r][c] == 'B') {
            string path;
            while (grid[r][c] != 'A') {
                int d = came[r][c];
                path += "DRUL"[d];
                r -= dr[d];
                c -= dc[d];
            }
            reverse(path.begin(), path.end());
            cout << "YES\n" << path.size() << "\n" << path << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            if (grid[nr][nc] == '#' || visited[nr][nc]) continue;
            visited[nr][nc] = true;
            came[nr][nc] = d;
            q.push({nr, nc});
        }
    }
    cout << "NO\n";
}
