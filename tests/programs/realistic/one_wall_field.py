from collections import deque


def bfs(n, m, field):
    seen = [[[0, 0]] * m for _ in range(n)]
    seen[0][0] = [1, 0]
    todo = deque([(0, 0, 0)])
    while todo:
        y, x, used = todo.popleft()
        if y == n - 1 and x == m - 1:
            return seen[y][x][used]
        for dy, dx in zip((1, 0, -1, 0), (0, 1, 0, -1)):
            ny, nx = y + dy, x + dx
            if ny < 0 or nx < 0 or ny >= n or nx >= m:
                continue
            if field[ny][nx] == 0 and seen[ny][nx][used] == 0:
                seen[ny][nx][used] = seen[y][x][used] + 1
                todo.append((ny, nx, used))
            elif field[ny][nx] == 1 and used == 0:
                seen[ny][nx][1] = seen[y][x][0] + 1
                todo.append((ny, nx, 1))
    return -1


if __name__ == "__main__":
    n, m = map(int, input().split())
    field = [list(map(int, input())) for _ in range(n)]
    print(bfs(n, m, field))
