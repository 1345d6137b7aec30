// Too slow: takes out each wall in turn and searches again.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int n, m;
string board[1000];
const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};

int bfs() {
    vector<vector<int>> dist(n, vector<int>(m, -1));
    queue<pair<int, int>> q;
    q.push({0, 0});
    dist[0][0] = 1;
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m) continue;
            if (board[nr][nc] == '1' || dist[nr][nc] != -1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    return dist[n - 1][m - 1];
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m;
    for (int r = 0; r < n; r++) cin >> board[r];
    int best = bfs();
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            if (board[r][c] != '1') continue;
            board[r][c] = '0';
            int now = bfs();
            if (now != -1 && (best == -1 || now < best)) best = now;
            board[r][c] = '1';
        }
    }
    cout << best << "\n";
}
