class Solution {
    public int shortestPath(int[][] grid, int k) {
        int m = grid.length, n = grid[0].length;
        int[][] dirs = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        boolean[][][] seen = new boolean[m][n][k + 1];
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0, 0});
        seen[0][0][0] = true;
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            if (cur[0] == m - 1 && cur[1] == n - 1) return cur[3];
            for (int[] dir : dirs) {
                int r = cur[0] + dir[0], c = cur[1] + dir[1];
                if (r < 0 || c < 0 || r >= m || c >= n) continue;
                int used = cur[2] + grid[r][c];
                if (used > k || seen[r][c][used]) continue;
                seen[r][c][used] = true;
                queue.add(new int[] {r, c, used, cur[3] + 1});
            }
        }
        return -1;
    }
}
