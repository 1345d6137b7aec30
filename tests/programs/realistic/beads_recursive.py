import sys
sys.setrecursionlimit(10**6)

n, m = map(int, input().split())
g = [list(input().strip()) for _ in range(n)]
D = [(0, 1), (0, -1), (1, 0), (-1, 0)]
visited = set()


def find(ch):
    for y in range(n):
        if ch in g[y]:
            return y, g[y].index(ch)


def go(p, d):
    y, x = p
    step = 0
    while g[y][x] != 'O' and g[y + d[0]][x + d[1]] != '#':
        y, x = y + d[0], x + d[1]
        step += 1
    return (y, x), step


def dfs(r, b, depth):
    if depth == 10 or (r, b) in visited:
        return False
    visited.add((r, b))
    for d in D:
        nr, rs = go(r, d)
        nb, bs = go(b, d)
        if nb == hole:
            return False
        if nr == hole:
            return True
        if nr == nb:
            if rs > bs:
                nr = (nr[0] - d[0], nr[1] - d[1])
            else:
                nb = (nb[0] - d[0], nb[1] - d[1])
        if dfs(nr, nb, depth + 1):
            return True
    return False


hole = find('O')
print(1 if dfs(find('R'), find('B'), 0) else 0)
