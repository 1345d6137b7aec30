package study.week3;

import java.io.*;
import java.util.*;

public class Marbles {
    static final int[] DR = {-1, 0, 1, 0};
    static final int[] DC = {0, 1, 0, -1};
    static char[][] map;

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int n = Integer.parseInt(st.nextToken());
        int m = Integer.parseInt(st.nextToken());
        map = new char[n][];
        int[] start = new int[4];
        for (int r = 0; r < n; r++) {
            map[r] = br.readLine().toCharArray();
            for (int c = 0; c < m; c++) {
                if (map[r][c] == 'R') { start[0] = r; start[1] = c; }
                if (map[r][c] == 'B') { start[2] = r; start[3] = c; }
            }
        }
        System.out.println(search(start, n, m));
    }

    static int[] roll(int r, int c, int d) {
        int steps = 0;
        while (map[r + DR[d]][c + DC[d]] != '#') {
            r += DR[d];
            c += DC[d];
            steps++;
            if (map[r][c] == 'O') return new int[] {r, c, steps, 1};
        }
        return new int[] {r, c, steps, 0};
    }

    static int search(int[] start, int n, int m) {
        boolean[][][][] seen = new boolean[n][m][n][m];
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(start);
        for (int turn = 1; turn <= 10; turn++) {
            for (int size = queue.size(); size > 0; size--) {
                int[] now = queue.poll();
                for (int d = 0; d < 4; d++) {
                    int[] red = roll(now[0], now[1], d);
                    int[] blue = roll(now[2], now[3], d);
                    if (blue[3] == 1) continue;
                    if (red[3] == 1) return turn;
                    if (red[0] == blue[0] && red[1] == blue[1]) {
                        int[] late = red[2] > blue[2] ? red : blue;
                        late[0] -= DR[d];
                        late[1] -= DC[d];
                    }
                    if (seen[red[0]][red[1]][blue[0]][blue[1]]) continue;
                    seen[red[0]][red[1]][blue[0]][blue[1]] = true;
                    queue.add(new int[] {red[0], red[1], blue[0], blue[1]});
                }
            }
        }
        return -1;
    }
}
