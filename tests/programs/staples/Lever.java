import java.util.*;

class Solution {
    static int[] dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
    boolean[][] visited;

    public int solution(String[] maps) {
        int toLever = bfs(maps, 'S', 'L');
        int toExit = bfs(maps, 'L', 'E');
        if (toLever == -1 || toExit == -1) return -1;
        return toLever + toExit;
    }

    int bfs(String[] maps, char from, char to) {
        int n = maps.length, m = maps[0].length();
        visited = new boolean[n][m];
        Queue<int[]> queue = new LinkedList<>();
        for (int r = 0; r < n; r++) {
            int c = maps[r].indexOf(from);
            if (c >= 0) {
                visited[r][c] = true;
                queue.add(new int[] {r, c, 0});
            }
        }
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            for (int d = 0; d < 4; d++) {
                int r = now[0] + dr[d], c = now[1] + dc[d];
                if (r < 0 || c < 0 || r >= n || c >= m || visited[r][c]) continue;
                char cell = maps[r].charAt(c);
                if (cell == 'X') continue;
                if (cell == to) return now[2] + 1;
                visited[r][c] = true;
                queue.add(new int[] {r, c, now[2] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        String[] maps = {"SOOOO", "OOOOO", "OOLOO", "OOOOO", "OOOOE"};
        System.out.println(new Solution().solution(maps));
    }
}
