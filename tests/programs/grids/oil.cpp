#include <algorithm>
#include <vector>
using namespace std;

const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int solution(vector<vector<int>> land) {
    int n = land.size(), m = land[0].size();
    vector<int> total(m);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (land[i][j] == 0) continue;
            vector<pair<int, int>> cells = {{i, j}};
            land[i][j] = 0;
            int first = j, last = j;
            for (size_t head = 0; head < cells.size(); head++) {
                auto [r, c] = cells[head];
                first = min(first, c);
                last = max(last, c);
                for (int d = 0; d < 4; d++) {
                    int nr = r + dr[d], nc = c + dc[d];
                    if (nr < 0 || nc < 0 || nr >= n || nc >= m || land[nr][nc] == 0) continue;
                    land[nr][nc] = 0;
                    cells.push_back({nr, nc});
                }
            }
            for (int c = first; c <= last; c++) total[c] += cells.size();
        }
    }
    return *max_element(total.begin(), total.end());
}
