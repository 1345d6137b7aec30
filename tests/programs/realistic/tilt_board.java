import java.util.*;

public class Main {
    static char[][] board;
    static final int[] DY = {-1, 1, 0, 0};
    static final int[] DX = {0, 0, -1, 1};

    // returns {-1, -1} when the marble falls into the hole
    static int[] slide(int y, int x, int d, int oy, int ox) {
        while (true) {
            int ny = y + DY[d], nx = x + DX[d];
            if (board[ny][nx] == '#' || (ny == oy && nx == ox)) return new int[]{y, x};
            if (board[ny][nx] == 'O') return new int[]{-1, -1};
            y = ny;
            x = nx;
        }
    }

    static boolean redFirst(int[] s, int d) {
        switch (d) {
            case 0: return s[0] < s[2];
            case 1: return s[0] > s[2];
            case 2: return s[1] > s[3];
            default: return s[1] > s[3];
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int m = sc.nextInt();
        board = new char[n][];
        int[] start = new int[5];
        for (int i = 0; i < n; i++) {
            board[i] = sc.next().toCharArray();
            for (int j = 0; j < m; j++) {
                if (board[i][j] == 'R') { start[0] = i; start[1] = j; }
                if (board[i][j] == 'B') { start[2] = i; start[3] = j; }
            }
        }
        boolean[][][][] visit = new boolean[n][m][n][m];
        Deque<int[]> q = new ArrayDeque<>();
        q.offer(start);
        while (!q.isEmpty()) {
            int[] s = q.poll();
            if (s[4] >= 10) break;
            for (int d = 0; d < 4; d++) {
                int[] r, b;
                if (redFirst(s, d)) {
                    r = slide(s[0], s[1], d, s[2], s[3]);
                    b = slide(s[2], s[3], d, r[0], r[1]);
                } else {
                    b = slide(s[2], s[3], d, s[0], s[1]);
                    r = slide(s[0], s[1], d, b[0], b[1]);
                }
                if (b[0] == -1) continue;
                if (r[0] == -1) {
                    System.out.println(s[4] + 1);
                    return;
                }
                if (visit[r[0]][r[1]][b[0]][b[1]]) continue;
                visit[r[0]][r[1]][b[0]][b[1]] = true;
                q.offer(new int[]{r[0], r[1], b[0], b[1], s[4] + 1});
            }
        }
        System.out.println(-1);
    }
}
