import java.io.*;
import java.util.*;

public class Main {
    static int n, m;
    static char[][] map;

    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        n = Integer.parseInt(st.nextToken());
        m = Integer.parseInt(st.nextToken());
        map = new char[n][];
        int startR = 0, startC = 0;
        for (int r = 0; r < n; r++) {
            map[r] = br.readLine().toCharArray();
            for (int c = 0; c < m; c++) {
                if (map[r][c] == '0') { startR = r; startC = c; }
            }
        }
        System.out.println(bfs(startR, startC));
    }

    static int bfs(int startR, int startC) {
        int[] dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
        boolean[][][] visited = new boolean[n][m][64];
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {startR, startC, 0, 0});
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            if (map[now[0]][now[1]] == '1') return now[3];
            for (int d = 0; d < 4; d++) {
                int r = now[0] + dr[d], c = now[1] + dc[d], keys = now[2];
                if (r < 0 || r >= n || c < 0 || c >= m || map[r][c] == '#') continue;
                char cell = map[r][c];
                if (Character.isLowerCase(cell)) keys |= 1 << (cell - 'a');
                if (Character.isUpperCase(cell) && (keys & 1 << (cell - 'A')) == 0) continue;
                if (visited[r][c][keys]) continue;
                visited[r][c][keys] = true;
                queue.add(new int[] {r, c, keys, now[3] + 1});
            }
        }
        return -1;
    }
}
