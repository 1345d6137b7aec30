from collections import deque

N, M = map(int, input().split())
board = [input() for _ in range(N)]
for i in range(N):
    for j in range(M):
        if board[i][j] == 'R':
            red = (i, j)
        if board[i][j] == 'B':
            blue = (i, j)


def roll(x, y, dx, dy):
    # 벽이나 구멍을 만날 때까지 굴린다
    while board[x + dx][y + dy] != '#' and board[x][y] != 'O':
        x += dx
        y += dy
    return x, y


def bfs():
    q = deque([(*red, *blue, 1)])
    seen = {(*red, *blue)}
    while q:
        rx, ry, bx, by, cnt = q.popleft()
        if cnt > 10:
            break
        for dx, dy in (-1, 0), (1, 0), (0, -1), (0, 1):
            nrx, nry = roll(rx, ry, dx, dy)
            nbx, nby = roll(bx, by, dx, dy)
            if board[nbx][nby] == 'O':
                continue
            if board[nrx][nry] == 'O':
                return cnt
            if (nrx, nry) == (nbx, nby):
                if rx + ry < bx + by:
                    nrx -= dx
                    nry -= dy
                else:
                    nbx -= dx
                    nby -= dy
            if (nrx, nry, nbx, nby) not in seen:
                seen.add((nrx, nry, nbx, nby))
                q.append((nrx, nry, nbx, nby, cnt + 1))
    return -1


print(bfs())
