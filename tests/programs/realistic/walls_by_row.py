import sys
input = sys.stdin.readline

graph = [input().strip() for _ in range(8)]
memo = {}


def alive(r, c, t):
    if t == 8:
        return True
    if (r, c, t) in memo:
        return memo[(r, c, t)]
    ok = False
    for nr in (r - 1, r, r + 1):
        for nc in (c - 1, c, c + 1):
            if not (0 <= nr < 8 and 0 <= nc < 8):
                continue
            if nr - t >= 0 and graph[nr - t][nc] == '#':
                continue
            if nr - t >= 0 and graph[nr - t - 1][nc] == '#':
                continue
            if alive(nr, nc, t + 1):
                ok = True
    memo[(r, c, t)] = ok
    return ok


print(int(alive(7, 0, 0)))
