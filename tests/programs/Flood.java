package 백준.탐색;

import java.io.*;
import java.util.*;

// 물을 먼저 큐에 넣어서, 매 분 물이 고슴도치보다 먼저 움직인다.
public class 탈출_3055 {
    static class 칸 {
        int r, c, time;
        boolean water;

        칸(int r, int c, int time, boolean water) {
            this.r = r;
            this.c = c;
            this.time = time;
            this.water = water;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        String[] size = br.readLine().split(" ");
        int rows = Integer.parseInt(size[0]), cols = Integer.parseInt(size[1]);
        char[][] map = new char[rows][];
        칸[] sources = new 칸[rows * cols];
        int count = 0;
        칸 start = null;
        for (int r = 0; r < rows; r++) {
            map[r] = br.readLine().toCharArray();
            for (int c = 0; c < cols; c++) {
                if (map[r][c] == '*') sources[count++] = new 칸(r, c, 0, true);
                if (map[r][c] == 'S') start = new 칸(r, c, 0, false);
            }
        }
        Queue<칸> queue = new ArrayDeque<>();
        for (int i = 0; i < count; i++) queue.add(sources[i]);
        queue.add(start);
        int[] dr = {-1, 1, 0, 0}, dc = {0, 0, -1, 1};
        while (!queue.isEmpty()) {
            칸 now = queue.poll();
            for (int d = 0; d < 4; d++) {
                int r = now.r + dr[d], c = now.c + dc[d];
                if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
                if (map[r][c] == 'D' && !now.water) {
                    System.out.println(now.time + 1);
                    return;
                }
                if (map[r][c] != '.') continue;
                map[r][c] = now.water ? '*' : 'S';
                queue.add(new 칸(r, c, now.time + 1, now.water));
            }
        }
        System.out.println("KAKTUS");
    }
}
