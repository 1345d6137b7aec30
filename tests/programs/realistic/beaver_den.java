import java.io.*;
import java.util.*;

public class Main {
    static int R, C;
    static char[][] map;
    static Queue<int[]> water = new LinkedList<>();
    static Queue<int[]> dochi = new LinkedList<>();
    static int[] dr = {-1, 1, 0, 0};
    static int[] dc = {0, 0, -1, 1};

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        R = Integer.parseInt(st.nextToken());
        C = Integer.parseInt(st.nextToken());
        map = new char[R][];
        for (int i = 0; i < R; i++) {
            map[i] = br.readLine().toCharArray();
            for (int j = 0; j < C; j++) {
                if (map[i][j] == '*') water.add(new int[]{i, j});
                if (map[i][j] == 'S') dochi.add(new int[]{i, j});
            }
        }
        int result = bfs();
        System.out.println(result == -1 ? "KAKTUS" : String.valueOf(result));
    }

    static int bfs() {
        int time = 0;
        while (!dochi.isEmpty()) {
            time++;
            // 1. 물 퍼뜨리기
            for (int i = 0; i < water.size(); i++) {
                int[] w = water.poll();
                for (int d = 0; d < 4; d++) {
                    int nr = w[0] + dr[d], nc = w[1] + dc[d];
                    if (isIn(nr, nc) && (map[nr][nc] == '.' || map[nr][nc] == 'S')) {
                        map[nr][nc] = '*';
                        water.add(new int[]{nr, nc});
                    }
                }
            }
            // 2. 고슴도치 이동
            int size = dochi.size();
            for (int i = 0; i < size; i++) {
                int[] cur = dochi.poll();
                for (int d = 0; d < 4; d++) {
                    int nr = cur[0] + dr[d], nc = cur[1] + dc[d];
                    if (!isIn(nr, nc)) continue;
                    if (map[nr][nc] == 'D') return time;
                    if (map[nr][nc] == '.') {
                        map[nr][nc] = 'S';
                        dochi.add(new int[]{nr, nc});
                    }
                }
            }
        }
        return -1;
    }

    static boolean isIn(int r, int c) {
        return r >= 0 && r < R && c >= 0 && c < C;
    }
}
