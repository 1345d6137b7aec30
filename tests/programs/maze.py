from collections import deque

board = deque(input() for _ in range(8))
dx = [0, -1, -1, -1, 0, 0, 1, 1, 1]
dy = [0, -1, 0, 1, -1, 1, -1, 0, 1]


def drop_walls():
    board.pop()
    board.appendleft("........")


def bfs():
    queue = deque([(7, 0)])
    while queue:
        visited = set()
        for _ in range(len(queue)):
            x, y = queue.popleft()
            if board[x][y] == "#":
                continue
            if (x, y) == (0, 7):
                return 1
            for i in range(9):
                nx, ny = x + dx[i], y + dy[i]
                if 0 <= nx < 8 and 0 <= ny < 8 and board[nx][ny] == ".":
                    if (nx, ny) not in visited:
                        visited.add((nx, ny))
                        queue.append((nx, ny))
        drop_walls()
    return 0


print(bfs())
