class Solution {
public:
    int nearestExit(vector<vector<char>>& maze, vector<int>& entrance) {
        int m = maze.size(), n = maze[0].size();
        int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
        queue<tuple<int, int, int>> q;
        q.push({entrance[0], entrance[1], 0});
        maze[entrance[0]][entrance[1]] = '+';
        while (!q.empty()) {
            auto [r, c, steps] = q.front();
            q.pop();
            bool border = r == 0 || c == 0 || r == m - 1 || c == n - 1;
            if (border && steps > 0) return steps;
            for (int d = 0; d < 4; d++) {
                int nr = r + dr[d], nc = c + dc[d];
                if (nr < 0 || nc < 0 || nr >= m || nc >= n || maze[nr][nc] == '+') continue;
                maze[nr][nc] = '+';
                q.push({nr, nc, steps + 1});
            }
        }
        return -1;
    }
};
