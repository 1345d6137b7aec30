import sys
from collections import deque
input = sys.stdin.readline

R, C = map(int, input().split())
forest = [list(input().rstrip()) for _ in range(R)]
water = [[-1] * C for _ in range(R)]
dist = [[-1] * C for _ in range(R)]
dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]

wq = deque()
q = deque()
for i in range(R):
    for j in range(C):
        if forest[i][j] == '*':
            water[i][j] = 0
            wq.append((i, j))
        elif forest[i][j] == 'S':
            dist[i][j] = 0
            q.append((i, j))

# 물이 차는 시간
while wq:
    x, y = wq.popleft()
    for d in range(4):
        nx, ny = x + dx[d], y + dy[d]
        if 0 <= nx < R and 0 <= ny < C:
            if water[nx][ny] == -1 and forest[nx][ny] != 'X':
                water[nx][ny] = water[x][y] + 1
                wq.append((nx, ny))

# 고슴도치 이동
while q:
    x, y = q.popleft()
    for d in range(4):
        nx, ny = x + dx[d], y + dy[d]
        if 0 <= nx < R and 0 <= ny < C and dist[nx][ny] == -1:
            if forest[nx][ny] == 'D':
                print(dist[x][y] + 1)
                sys.exit(0)
            if forest[nx][ny] == '.' and dist[x][y] + 1 < water[nx][ny]:
                dist[nx][ny] = dist[x][y] + 1
                q.append((nx, ny))
print("KAKTUS")
