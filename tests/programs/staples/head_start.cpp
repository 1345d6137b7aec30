class Solution {
    const int NEVER = INT_MAX;
    int dr[4] = {1, -1, 0, 0}, dc[4] = {0, 0, 1, -1};
    int m, n;
    vector<vector<int>> fire;

    bool open(vector<vector<int>>& grid, int r, int c) {
        return r >= 0 && c >= 0 && r < m && c < n && grid[r][c] != 2;
    }

    bool escapes(vector<vector<int>>& grid, int wait) {
        if (fire[0][0] <= wait) return false;
        vector<vector<bool>> seen(m, vector<bool>(n));
        queue<array<int, 3>> q;
        q.push({0, 0, wait});
        seen[0][0] = true;
        while (!q.empty()) {
            auto [r, c, time] = q.front();
            q.pop();
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (!open(grid, nr, nc) || seen[nr][nc]) continue;
                if (nr == m - 1 && nc == n - 1) return time + 1 <= fire[nr][nc];
                if (fire[nr][nc] <= time + 1) continue;
                seen[nr][nc] = true;
                q.push({nr, nc, time + 1});
            }
        }
        return false;
    }

public:
    int maximumMinutes(vector<vector<int>>& grid) {
        m = grid.size();
        n = grid[0].size();
        fire.assign(m, vector<int>(n, NEVER));
        queue<pair<int, int>> q;
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (grid[r][c] != 1) continue;
                fire[r][c] = 0;
                q.push({r, c});
            }
        }
        while (!q.empty()) {
            auto [r, c] = q.front();
            q.pop();
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (!open(grid, nr, nc) || fire[nr][nc] != NEVER) continue;
                fire[nr][nc] = fire[r][c] + 1;
                q.push({nr, nc});
            }
        }
        int low = -1, high = m * n;
        if (escapes(grid, high)) return 1000000000;
        while (high - low > 1) {
            int mid = (low + high) / 2;
            cout << "trying " << mid << endl;
            if (escapes(grid, mid)) low = mid;
            else high = mid;
        }
        return low;
    }
};
