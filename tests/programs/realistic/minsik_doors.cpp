#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

int dist[50][50][1 << 6];
const int dr[] = {0, 0, 1, -1};
const int dc[] = {1, -1, 0, 0};

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> v(n);
    queue<tuple<int, int, int>> q;
    for (int i = 0; i < n; i++) {
        cin >> v[i];
        size_t p = v[i].find('0');
        if (p != string::npos) {
            q.emplace(i, (int)p, 0);
            dist[i][p][0] = 1;
        }
    }
    int ans = -1;
    while (!q.empty()) {
        int r, c, key;
        tie(r, c, key) = q.front();
        q.pop();
        if (v[r][c] == '1') {
            ans = dist[r][c][key] - 1;
            break;
        }
        for (int k = 0; k < 4; k++) {
            int nr = r + dr[k], nc = c + dc[k], nkey = key;
            if (nr < 0 || nc < 0 || nr >= n || nc >= m || v[nr][nc] == '#') continue;
            char ch = v[nr][nc];
            if ('a' <= ch && ch <= 'f') nkey |= 1 << (ch - 'a');
            if ('A' <= ch && ch <= 'F') {
                if (key & (1 << (ch - 'A')) == 0) continue;
            }
            if (dist[nr][nc][nkey]) continue;
            dist[nr][nc][nkey] = dist[r][c][key] + 1;
            q.emplace(nr, nc, nkey);
        }
    }
    cout << ans << '\n';
}
