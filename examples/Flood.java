// A learner's solution to "flood" with one mistake in it: talchul judge 3055 examples/Flood.java
import java.util.ArrayDeque;
import java.util.Scanner;

public class Flood {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), cols = in.nextInt();
        char[][] grid = new char[rows][];
        for (int r = 0; r < rows; r++) grid[r] = in.next().toCharArray();

        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (char who : new char[] {'S', '*'})
            for (int r = 0; r < rows; r++)
                for (int c = 0; c < cols; c++)
                    if (grid[r][c] == who) queue.add(new int[] {r, c, 0});

        int[][] steps = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            char who = grid[at[0]][at[1]];
            for (int[] step : steps) {
                int r = at[0] + step[0], c = at[1] + step[1];
                if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
                if (grid[r][c] == 'D' && who == 'S') {
                    System.out.println(at[2] + 1);
                    return;
                }
                if (grid[r][c] == '.') {
                    grid[r][c] = who;
                    queue.add(new int[] {r, c, at[2] + 1});
                }
            }
        }
        System.out.println("KAKTUS");
    }
}
