import sys

input = sys.stdin.readline
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]

for _ in range(int(input())):
    visited = set()
    m, n, k = map(int, input().split())
    field = [[0] * m for _ in range(n)]
    for _ in range(k):
        x, y = map(int, input().split())
        field[y][x] = 1
    worms = 0
    for i in range(n):
        for j in range(m):
            if field[i][j] == 0 or (i, j) in visited:
                continue
            worms += 1
            visited.add((i, j))
            stack = [(i, j)]
            while stack:
                r, c = stack.pop()
                for dr, dc in MOVES:
                    nr, nc = r + dr, c + dc
                    if 0 <= nr < n and 0 <= nc < m and field[nr][nc] and (nr, nc) not in visited:
                        visited.add((nr, nc))
                        stack.append((nr, nc))
    print(worms)
