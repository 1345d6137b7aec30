#include <iostream>
#include <queue>
using namespace std;

int n, m;
int paper[500][500];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int wipe(int sr, int sc) {
    queue<pair<int, int>> q;
    q.push({sr, sc});
    paper[sr][sc] = 0;
    int area = 0;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        area++;
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= n || nc >= m || paper[nr][nc] == 0) continue;
            paper[nr][nc] = 0;
            q.push({nr, nc});
        }
    }
    return area;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) cin >> paper[r][c];
    int paintings = 0, largest = 0;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            if (paper[r][c] == 0) continue;
            paintings++;
            int area = wipe(r, c);
            if (area > largest) largest = area;
        }
    }
    cout << paintings << "\n" << largest << "\n";
}
