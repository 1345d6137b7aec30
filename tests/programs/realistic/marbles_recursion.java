import java.util.Scanner;

public class Main {
    static int n, m, answer = Integer.MAX_VALUE;
    static char[][] map;
    static boolean[][][][] visited = new boolean[10][10][10][10];
    static int[] dx = {-1, 0, 1, 0};
    static int[] dy = {0, 1, 0, -1};

    static int[] go(int x, int y, int d) {
        int len = 0;
        while (map[x][y] != 'O' && map[x + dx[d]][y + dy[d]] != '#') {
            x += dx[d];
            y += dy[d];
            len++;
        }
        return new int[]{x, y, len};
    }

    static void dfs(int rx, int ry, int bx, int by, int cnt) {
        if (cnt == 10) return;
        if (visited[rx][ry][bx][by]) return;
        visited[rx][ry][bx][by] = true;
        for (int d = 0; d < 4; d++) {
            int[] r = go(rx, ry, d);
            int[] b = go(bx, by, d);
            if (map[b[0]][b[1]] == 'O') continue;
            if (map[r[0]][r[1]] == 'O') {
                answer = Math.min(answer, cnt + 1);
                return;
            }
            if (r[0] == b[0] && r[1] == b[1]) {
                int[] late = r[2] > b[2] ? r : b;
                late[0] -= dx[d];
                late[1] -= dy[d];
            }
            dfs(r[0], r[1], b[0], b[1], cnt + 1);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        n = sc.nextInt();
        m = sc.nextInt();
        map = new char[n][];
        int rx = 0, ry = 0, bx = 0, by = 0;
        for (int i = 0; i < n; i++) {
            String s = sc.next();
            map[i] = s.toCharArray();
            if (s.contains("R")) { rx = i; ry = s.indexOf('R'); }
            if (s.contains("B")) { bx = i; by = s.indexOf('B'); }
        }
        dfs(rx, ry, bx, by, 0);
        System.out.println(answer == Integer.MAX_VALUE ? -1 : answer);
    }
}
