import java.util.*;

class Solution {
    static int[][] moves = {
        {0, 0}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}
    };
    static char[][] map = new char[8][];

    static void fall() {
        for (int r = 7; r > 0; r--) map[r] = map[r - 1];
        map[0] = "........".toCharArray();
    }

    static boolean survives() {
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {7, 0});
        for (int second = 0; second < 9; second++) {
            boolean[][] visited = new boolean[8][8];
            boolean alive = false;
            for (int size = queue.size(); size > 0; size--) {
                int[] now = queue.poll();
                if (map[now[0]][now[1]] == '#') continue;
                alive = true;
                for (int[] move : moves) {
                    int r = now[0] + move[0], c = now[1] + move[1];
                    if (r < 0 || c < 0 || r > 7 || c > 7) continue;
                    if (map[r][c] == '#' || visited[r][c]) continue;
                    visited[r][c] = true;
                    queue.add(new int[] {r, c});
                }
            }
            if (!alive) return false;
            fall();
        }
        return true;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int r = 0; r < 8; r++) map[r] = sc.next().toCharArray();
        System.out.println(survives() ? 1 : 0);
    }
}
