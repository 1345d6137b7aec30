#include <algorithm>
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n), came(n, string(m, ' '));
    deque<pair<int, int>> q;
    for (int i = 0; i < n; i++) {
        cin >> grid[i];
        for (int j = 0; j < m; j++) {
            if (grid[i][j] == 'M') q.push_front({i, j});
            if (grid[i][j] == 'A') q.push_back({i, j});
        }
    }
    const string names = "RDLU";
    const int di[] = {0, 1, 0, -1}, dj[] = {1, 0, -1, 0};
    for (; !q.empty(); q.pop_front()) {
        auto [i, j] = q.front();
        if (grid[i][j] == 'A' && (i == 0 || j == 0 || i == n - 1 || j == m - 1)) {
            string path;
            while (came[i][j] != ' ') {
                path += came[i][j];
                int d = names.find(came[i][j]);
                i -= di[d];
                j -= dj[d];
            }
            reverse(path.begin(), path.end());
            cout << "YES\n" << path.size() << "\n" << path << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int ni = i + di[d], nj = j + dj[d];
            if (ni < 0 || nj < 0 || ni >= n || nj >= m || grid[ni][nj] != '.') continue;
            grid[ni][nj] = grid[i][j];
            came[ni][nj] = names[d];
            q.push_back({ni, nj});
        }
    }
    cout << "NO\n";
}
