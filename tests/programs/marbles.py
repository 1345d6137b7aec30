from collections import deque

n, m = map(int, input().split())
board = [list(input()) for _ in range(n)]
for i in range(n):
    for j in range(m):
        if board[i][j] == "R":
            red = (i, j)
        if board[i][j] == "B":
            blue = (i, j)


def roll(x, y, dx, dy):
    count = 0
    while board[x + dx][y + dy] != "#" and board[x][y] != "O":
        x += dx
        y += dy
        count += 1
    return x, y, count


def bfs():
    queue = deque([(*red, *blue, 1)])
    visited = {(*red, *blue)}
    while queue:
        rx, ry, bx, by, depth = queue.popleft()
        if depth > 10:
            break
        for dx, dy in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            nrx, nry, red_count = roll(rx, ry, dx, dy)
            nbx, nby, blue_count = roll(bx, by, dx, dy)
            if board[nbx][nby] == "O":
                continue
            if board[nrx][nry] == "O":
                return depth
            if (nrx, nry) == (nbx, nby):
                if red_count > blue_count:
                    nrx, nry = nrx - dx, nry - dy
                else:
                    nbx, nby = nbx - dx, nby - dy
            if (nrx, nry, nbx, nby) not in visited:
                visited.add((nrx, nry, nbx, nby))
                queue.append((nrx, nry, nbx, nby, depth + 1))
    return -1


print(bfs())
