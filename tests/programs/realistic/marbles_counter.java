import java.io.*;
import java.util.*;

public class Main {
    static class State {
        int rr, rc, br, bc, cnt;

        State(int rr, int rc, int br, int bc, int cnt) {
            this.rr = rr; this.rc = rc; this.br = br; this.bc = bc; this.cnt = cnt;
        }
    }

    static char[][] board;
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(in.readLine());
        int N = Integer.parseInt(st.nextToken()), M = Integer.parseInt(st.nextToken());
        board = new char[N][];
        State s = new State(0, 0, 0, 0, 0);
        for (int i = 0; i < N; i++) {
            board[i] = in.readLine().toCharArray();
            for (int j = 0; j < M; j++) {
                if (board[i][j] == 'R') { s.rr = i; s.rc = j; }
                else if (board[i][j] == 'B') { s.br = i; s.bc = j; }
            }
        }
        System.out.println(bfs(s, new boolean[N][M][N][M]));
    }

    static int bfs(State s, boolean[][][][] v) {
        Queue<State> q = new ArrayDeque<>();
        q.offer(s);
        v[s.rr][s.rc][s.br][s.bc] = true;
        while (!q.isEmpty()) {
            State cur = q.poll();
            if (cur.cnt >= 10) continue;
            for (int d = 0; d < 4; d++) {
                int rr = cur.rr, rc = cur.rc, br = cur.br, bc = cur.bc;
                int rd = 0, bd = 0;
                while (board[rr][rc] != 'O' && board[rr + DR[d]][rc + DC[d]] != '#') {
                    rr += DR[d]; rc += DC[d]; rd++;
                }
                while (board[br][bc] != 'O' && board[br + DR[d]][bc + DC[d]] != '#') {
                    br += DR[d]; bc += DC[d]; bd++;
                }
                if (board[br][bc] == 'O') continue;
                if (board[rr][rc] == 'O') return 1;
                if (rr == br && rc == bc) {
                    if (rd > bd) { rr -= DR[d]; rc -= DC[d]; }
                    else { br -= DR[d]; bc -= DC[d]; }
                }
                if (!v[rr][rc][br][bc]) {
                    v[rr][rc][br][bc] = true;
                    q.offer(new State(rr, rc, br, bc, ++cur.cnt));
                }
            }
        }
        return 0;
    }
}
