import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;

public class Main {
	static class Node {
		int r, c, key, cnt;

		Node(int r, int c, int key, int cnt) {
			this.r = r;
			this.c = c;
			this.key = key;
			this.cnt = cnt;
		}
	}

	static int[][] deltas = { { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1 } };

	public static void main(String[] args) throws Exception {
		BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
		String[] nm = in.readLine().split(" ");
		int N = Integer.parseInt(nm[0]), M = Integer.parseInt(nm[1]);
		char[][] map = new char[N][];
		boolean[][][] v = new boolean[64][N][M];
		Queue<Node> queue = new ArrayDeque<>();
		int endR = -1, endC = -1;
		for (int i = 0; i < N; i++) {
			map[i] = in.readLine().toCharArray();
			for (int j = 0; j < M; j++) {
				if (map[i][j] == '0') {
					queue.add(new Node(i, j, 0, 0));
					v[0][i][j] = true;
				} else if (map[i][j] == '1') {
					endR = i;
					endC = j;
				}
			}
		} // 입력 끝

		int answer = -1;
		while (!queue.isEmpty()) {
			Node now = queue.poll();
			if (now.r == endR && now.c == endC) {
				answer = now.cnt;
				break;
			}
			for (int[] d : deltas) {
				int nr = now.r + d[0], nc = now.c + d[1], nk = now.key;
				if (nr < 0 || nr >= N || nc < 0 || nc >= M || map[nr][nc] == '#') continue;
				char ch = map[nr][nc];
				if (Character.isLowerCase(ch)) nk += 1 << (ch - 'a'); // 열쇠
				if (Character.isUpperCase(ch) && (nk & 1 << (ch - 'A')) == 0) continue; // 문
				if (nk >= 64 || v[nk][nr][nc]) continue;
				v[nk][nr][nc] = true;
				queue.add(new Node(nr, nc, nk, now.cnt + 1));
			}
		}
		System.out.println(answer);
	}
}
