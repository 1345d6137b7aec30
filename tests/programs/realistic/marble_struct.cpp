#include <iostream>
#include <queue>
#include <cstdlib>
using namespace std;

struct INFO {
	int ry, rx, by, bx, cnt;
};

int N, M;
char MAP[11][11];
bool visited[11][11][11][11];
int dy[4] = { -1, 1, 0, 0 };
int dx[4] = { 0, 0, -1, 1 };

int Move(int& y, int& x, int d)
{
	int len = 0;
	while (MAP[y + dy[d]][x + dx[d]] != '#' && MAP[y][x] != 'O') {
		y += dy[d];
		x += dx[d];
		len++;
	}
	return len;
}

int BFS(INFO start)
{
	queue<INFO> q;
	q.push(start);
	while (!q.empty()) {
		INFO cur = q.front();
		q.pop();
		if (cur.cnt > 10) break;

		for (int d = 0; d < 4; d++) {
			INFO n = cur;
			n.cnt++;
			int rl = Move(n.ry, n.rx, d);
			int bl = Move(n.by, n.bx, d);
			if (MAP[n.by][n.bx] == 'O') continue; // 파란 구슬이 빠지면 실패
			if (MAP[n.ry][n.rx] == 'O') return n.cnt;
			if (n.ry == n.by && n.rx == n.bx) {
				if (rl > bl) n.ry -= dy[d], n.rx -= dx[d];
				else n.by -= dy[d], n.bx -= dx[d];
			}
			bool& seen = visited[n.ry][n.rx][n.by][n.by];
			if (seen) continue;
			seen = true;
			q.push(n);
		}
	}
	return -1;
}

int main()
{
	INFO s = {};
	cin >> N >> M;
	for (int i = 0; i < N; i++) {
		for (int j = 0; j < M; j++) {
			cin >> MAP[i][j];
			if (MAP[i][j] == 'R') s.ry = i, s.rx = j;
			if (MAP[i][j] == 'B') s.by = i, s.bx = j;
		}
	}
	cout << BFS(s) << endl;
	return 0;
}
