import java.util.*;

class Solution {
    static int[] dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};

    public List<Integer> solution(String[] maps) {
        boolean[][] visited = new boolean[maps.length][maps[0].length()];
        List<Integer> answer = new ArrayList<>();
        for (int r = 0; r < maps.length; r++) {
            for (int c = 0; c < maps[r].length(); c++) {
                if (maps[r].charAt(c) != 'X' && !visited[r][c]) answer.add(bfs(maps, visited, r, c));
            }
        }
        if (answer.isEmpty()) answer.add(-1);
        Collections.sort(answer);
        return answer;
    }

    int bfs(String[] maps, boolean[][] visited, int sr, int sc) {
        int n = maps.length, m = maps[0].length(), days = 0;
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {sr, sc});
        visited[sr][sc] = true;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            days += maps[now[0]].charAt(now[1]) - '0';
            for (int d = 0; d < 4; d++) {
                int r = now[0] + dr[d], c = now[1] + dc[d];
                if (r < 0 || c < 0 || r >= n || c >= m) continue;
                if (visited[r][c] || maps[r].charAt(c) == 'X') continue;
                visited[r][c] = true;
                queue.add(new int[] {r, c});
            }
        }
        return days;
    }
}
