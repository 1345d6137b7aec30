import java.awt.Point;
import java.util.LinkedList;
import java.util.Queue;
import java.util.Scanner;

public class Main {
    static int[] dx = {-2, -1, 1, 2, 2, 1, -1, -2};
    static int[] dy = {1, 2, 2, 1, 1, -2, -2, -1};

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        StringBuilder sb = new StringBuilder();
        int T = sc.nextInt();
        for (int tc = 0; tc < T; tc++) {
            int l = sc.nextInt();
            Point from = new Point(sc.nextInt(), sc.nextInt());
            Point to = new Point(sc.nextInt(), sc.nextInt());
            int[][] count = new int[l][l];
            boolean[][] visited = new boolean[l][l];

            Queue<Point> q = new LinkedList<>();
            q.add(from);
            visited[from.x][from.y] = true;
            while (!q.isEmpty()) {
                Point p = q.remove();
                if (p.equals(to)) break;
                for (int i = 0; i < 8; i++) {
                    int x = p.x + dx[i];
                    int y = p.y + dy[i];
                    if (x >= 0 && y > 0 && x < l && y < l && !visited[x][y]) {
                        visited[x][y] = true;
                        count[x][y] = count[p.x][p.y] + 1;
                        q.add(new Point(x, y));
                    }
                }
            }
            sb.append(count[to.x][to.y]).append("\n");
        }
        System.out.print(sb);
    }
}
