import sys

h, w = map(int, sys.stdin.readline().split())
g = [sys.stdin.readline().strip() for _ in range(h)]
pos = {g[y][x]: (y, x) for y in range(h) for x in range(w)}
D = [(1, 0), (-1, 0), (0, 1), (0, -1)]
seen = set()


def roll(y, x, dy, dx):
    k = 0
    while g[y + dy][x + dx] != '#':
        y, x, k = y + dy, x + dx, k + 1
        if g[y][x] == 'O':
            break
    return y, x, k


def dfs(ry, rx, by, bx, used):
    if used == 10 or (ry, rx, by, bx) in seen:
        return False
    seen.add((ry, rx, by, bx))
    for dy, dx in D:
        y1, x1, k1 = roll(ry, rx, dy, dx)
        y2, x2, k2 = roll(by, bx, dy, dx)
        if g[y2][x2] == 'O':
            continue
        if g[y1][x1] == 'O':
            return True
        if (y1, x1) == (y2, x2):
            if k1 < k2:
                y2, x2 = y2 - dy, x2 - dx
            else:
                y1, x1 = y1 - dy, x1 - dx
        if dfs(y1, x1, y2, x2, used + 1):
            return True
    return False


print(1 if dfs(*pos['R'], *pos['B'], 0) else 0)
