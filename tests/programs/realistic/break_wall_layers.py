from collections import deque
from sys import stdin

N, M = map(int, stdin.readline().split())
MAP = [stdin.readline().rstrip() for _ in range(N)]
# d[0]: 안 부순 경우, d[1]: 부순 경우
d = [[[0] * M for _ in range(N)] for _ in range(2)]


def bfs():
    Q = deque([(0, 0, 0)])
    d[0][0][0] = 1
    while Q:
        w, i, j = Q.pop()
        if i == N - 1 and j == M - 1:
            return d[w][i][j]
        for di, dj in ((-1, 0), (0, -1), (1, 0), (0, 1)):
            ni, nj = i + di, j + dj
            if not (0 <= ni < N and 0 <= nj < M):
                continue
            if MAP[ni][nj] == '0' and not d[w][ni][nj]:
                d[w][ni][nj] = d[w][i][j] + 1
                Q.append((w, ni, nj))
            elif MAP[ni][nj] == '1' and w == 0 and not d[1][ni][nj]:
                d[1][ni][nj] = d[0][i][j] + 1
                Q.append((1, ni, nj))
    return -1


print(bfs())
