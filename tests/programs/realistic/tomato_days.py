from collections import deque
import sys

m, n = map(int, sys.stdin.readline().split())
box = []
queue = deque()
for i in range(n):
    row = list(map(int, sys.stdin.readline().split()))
    box.append(row)
    if 1 in row:
        queue.append([i, row.index(1)])

dx, dy = [1, -1, 0, 0], [0, 0, 1, -1]
day = 0
while queue:
    x, y = queue.popleft()
    day = box[x][y] - 1
    for i in range(4):
        nx, ny = x + dx[i], y + dy[i]
        if 0 <= nx < n and 0 <= ny < m and box[nx][ny] == 0:
            box[nx][ny] = box[x][y] + 1
            queue.append([nx, ny])

# 안 익은 토마토 확인
for i in range(n):
    for j in range(m - 1):
        if box[i][j] == 0:
            day = -1
print(day)
