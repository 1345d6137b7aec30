import sys
from collections import deque


def main():
    n, m = map(int, sys.stdin.readline().split())
    maze = [sys.stdin.readline().strip() for _ in range(n)]
    sy = next(i for i in range(n) if '0' in maze[i])
    sx = maze[sy].index('0')

    visited = [[[False] * 64 for _ in range(m)] for _ in range(n)]
    visited[sy][sx][0] = True
    dq = deque([(sy, sx, 0, 0)])
    while dq:
        y, x, key, cnt = dq.popleft()
        if maze[y][x] == '1':
            return cnt
        for ny, nx in ((y, x - 1), (y - 1, x), (y, x + 1), (y + 1, x)):
            if ny < 0 or nx < 0 or ny >= n or nx >= m:
                continue
            cell = maze[ny][nx]
            if cell == '#':
                continue
            if cell.isupper() and not key & (1 << (ord(cell) - 65)):
                continue
            if cell.islower():
                key |= 1 << (ord(cell) - 97)
            if not visited[ny][nx][key]:
                visited[ny][nx][key] = True
                dq.append((ny, nx, key, cnt + 1))
    return -1


if __name__ == "__main__":
    print(main())
