class Solution {
public:
    int shortestPath(vector<vector<int>>& grid, int k) {
        int m = grid.size(), n = grid[0].size();
        if (k >= m + n - 3) return m + n - 2;
        int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
        vector<vector<int>> mostLeft(m, vector<int>(n, -1));
        queue<array<int, 4>> q;
        q.push({0, 0, k, 0});
        mostLeft[0][0] = k;
        while (!q.empty()) {
            auto [r, c, left, steps] = q.front();
            q.pop();
            if (r == m - 1 && c == n - 1) return steps;
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (nr < 0 || nc < 0 || nr >= m || nc >= n) continue;
                int rest = left - grid[nr][nc];
                if (rest <= mostLeft[nr][nc]) continue;
                mostLeft[nr][nc] = rest;
                q.push({nr, nc, rest, steps + 1});
            }
        }
        return -1;
    }
};
