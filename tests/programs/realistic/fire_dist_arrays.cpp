#include <bits/stdc++.h>
using namespace std;
#define X first
#define Y second

string board[1002];
int dist1[1002][1002]; // 불
int dist2[1002][1002]; // 지훈
int n, m;
int dx[4] = {1, 0, -1, 0};
int dy[4] = {0, 1, 0, -1};

int main(void) {
  ios::sync_with_stdio(0);
  cin.tie(0);
  cin >> n >> m;
  queue<pair<int, int>> Q1, Q2;
  for (int i = 0; i < n; i++) {
    cin >> board[i];
    for (int j = 0; j < m; j++) {
      dist1[i][j] = dist2[i][j] = -1;
      if (board[i][j] == 'F') { Q1.push({i, j}); dist1[i][j] = 0; }
      if (board[i][j] == 'J') { Q2.push({i, j}); dist2[i][j] = 0; }
    }
  }
  while (!Q1.empty()) {
    auto cur = Q1.front(); Q1.pop();
    for (int dir = 0; dir < 4; dir++) {
      int nx = cur.X + dx[dir], ny = cur.Y + dy[dir];
      if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
      if (dist1[nx][ny] >= 0 || board[nx][ny] == '#') continue;
      dist1[nx][ny] = dist1[cur.X][cur.Y] + 1;
      Q1.push({nx, ny});
    }
  }
  while (!Q2.empty()) {
    auto cur = Q2.front(); Q2.pop();
    if (cur.X == 0 || cur.X == n - 1 || cur.Y == 0 || cur.Y == m) {
      cout << dist2[cur.X][cur.Y] + 1;
      return 0;
    }
    for (int dir = 0; dir < 4; dir++) {
      int nx = cur.X + dx[dir], ny = cur.Y + dy[dir];
      if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
      if (dist2[nx][ny] >= 0 || board[nx][ny] == '#') continue;
      if (dist1[nx][ny] != -1 && dist1[nx][ny] <= dist2[cur.X][cur.Y] + 1) continue;
      dist2[nx][ny] = dist2[cur.X][cur.Y] + 1;
      Q2.push({nx, ny});
    }
  }
  cout << "IMPOSSIBLE";
}
