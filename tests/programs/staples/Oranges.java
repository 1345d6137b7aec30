class Solution {
    public int orangesRotting(int[][] grid) {
        int m = grid.length, n = grid[0].length, fresh = 0, minutes = 0;
        int[][] dirs = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        Queue<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == 1) fresh++;
                if (grid[r][c] == 2) queue.offer(new int[] {r, c, 0});
            }
        }
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            minutes = cur[2];
            for (int[] dir : dirs) {
                int r = cur[0] + dir[0], c = cur[1] + dir[1];
                if (r < 0 || c < 0 || r >= m || c >= n || grid[r][c] != 1) continue;
                grid[r][c] = 2;
                fresh--;
                queue.offer(new int[] {r, c, minutes + 1});
            }
        }
        return fresh == 0 ? minutes : -1;
    }
}
