class Solution {
public:
    int shortestPathAllKeys(vector<string>& grid) {
        int m = grid.size(), n = grid[0].size(), all = 0;
        int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
        bool seen[30][30][64] = {};
        queue<array<int, 4>> q;
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == '@') q.push({r, c, 0, 0});
                if (islower(grid[r][c])) all |= 1 << (grid[r][c] - 'a');
            }
        }
        while (!q.empty()) {
            auto [r, c, keys, steps] = q.front();
            q.pop();
            if (keys == all) return steps;
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d], held = keys;
                if (nr < 0 || nc < 0 || nr >= m || nc >= n) continue;
                char cell = grid[nr][nc];
                if (cell == '#') continue;
                if (isupper(cell) && !(keys >> (cell - 'A') & 1)) continue;
                if (islower(cell)) held |= 1 << (cell - 'a');
                if (seen[nr][nc][held]) continue;
                seen[nr][nc][held] = true;
                q.push({nr, nc, held, steps + 1});
            }
        }
        return -1;
    }
};
