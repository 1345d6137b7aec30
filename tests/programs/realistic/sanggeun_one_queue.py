import sys
from collections import deque

input = sys.stdin.readline
dy = (-1, 0, 1, 0)
dx = (0, 1, 0, -1)
queue = deque()


def bfs():
    while queue:
        y, x, who, t = queue.popleft()
        for k in range(4):
            ny = y + dy[k]
            nx = x + dx[k]
            if not (0 <= ny < h and 0 <= nx < w):
                if who == '@':
                    return t + 1
                continue
            if who == '@' and building[ny][nx] == '.':
                building[ny][nx] = '@'
                queue.append((ny, nx, '@', t + 1))
            elif who == '*' and building[ny][nx] in '.@':
                building[ny][nx] = '*'
                queue.append((ny, nx, '*', t + 1))
    return 0


for _ in range(int(input())):
    w, h = map(int, input().split())
    building = []
    for i in range(h):
        building.append(list(input().strip()))
        for j in range(w):
            if building[i][j] in '@*':
                queue.append((i, j, building[i][j], 0))
    res = bfs()
    print(res if res else "IMPOSSIBLE")
