class Solution {
    public int nearestExit(char[][] maze, int[] entrance) {
        int m = maze.length, n = maze[0].length;
        System.out.println("entrance " + Arrays.toString(entrance));
        int[][] dirs = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        Queue<int[]> queue = new LinkedList<>();
        queue.offer(new int[] {entrance[0], entrance[1], 0});
        maze[entrance[0]][entrance[1]] = '+';
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            for (int[] dir : dirs) {
                int r = cur[0] + dir[0], c = cur[1] + dir[1];
                if (r < 0 || c < 0 || r >= m || c >= n || maze[r][c] == '+') continue;
                if (r == 0 || c == 0 || r == m - 1 || c == n - 1) return cur[2] + 1;
                maze[r][c] = '+';
                queue.offer(new int[] {r, c, cur[2] + 1});
            }
        }
        return -1;
    }
}
