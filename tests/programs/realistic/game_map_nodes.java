import java.util.*;

class Solution {
    class Pos {
        int x;
        int y;
        int step;

        Pos(int x, int y, int step) {
            this.x = x;
            this.y = y;
            this.step = step;
        }
    }

    public int solution(int[][] maps) {
        int[] mx = {1, 0, -1, 0};
        int[] my = {0, 1, 0, -1};
        int n = maps.length;
        int m = maps[0].length;

        Set<Pos> visited = new HashSet<>();
        Queue<Pos> que = new LinkedList<>();
        Pos start = new Pos(0, 0, 1);
        que.offer(start);
        visited.add(start);

        while (!que.isEmpty()) {
            Pos cur = que.poll();
            if (cur.x == n - 1 && cur.y == m - 1) {
                return cur.step;
            }
            for (int i = 0; i < 4; i++) {
                Pos next = new Pos(cur.x + mx[i], cur.y + my[i], cur.step + 1);
                if (next.x < 0 || next.y < 0 || next.x >= n || next.y >= m) continue;
                if (maps[next.x][next.y] == 0 || visited.contains(next)) continue;
                visited.add(next);
                que.offer(next);
            }
        }
        return -1;
    }
}
