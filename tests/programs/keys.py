from collections import deque

n, m = map(int, input().split())
maze = [input() for _ in range(n)]


def bfs(sx, sy):
    visited = [[[False] * 64 for _ in range(m)] for _ in range(n)]
    visited[sx][sy][0] = True
    queue = deque([(sx, sy, 0, 0)])
    while queue:
        x, y, keys, steps = queue.popleft()
        if maze[x][y] == "1":
            return steps
        for nx, ny in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if not (0 <= nx < n and 0 <= ny < m) or maze[nx][ny] == "#":
                continue
            cell = maze[nx][ny]
            held = keys
            if cell in "abcdef":
                held |= 1 << (ord(cell) - ord("a"))
            if cell in "ABCDEF" and not keys & 1 << (ord(cell) - ord("A")):
                continue
            if not visited[nx][ny][held]:
                visited[nx][ny][held] = True
                queue.append((nx, ny, held, steps + 1))
    return -1


for i in range(n):
    if "0" in maze[i]:
        print(bfs(i, maze[i].index("0")))
