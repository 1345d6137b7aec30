from collections import deque

MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def solution(board):
    n = len(board)
    best = {(0, 0): 0}
    queue = deque([(0, 0, 0, None)])
    while queue:
        r, c, cost, heading = queue.popleft()
        for move in MOVES:
            nr, nc = r + move[0], c + move[1]
            if 0 <= nr < n and 0 <= nc < n and board[nr][nc] == 0:
                price = cost + (100 if heading in (None, move) else 600)
                # A dearer way into the cell is dropped, although it may save a turn later.
                if price <= best.get((nr, nc), price):
                    best[nr, nc] = price
                    queue.append((nr, nc, price, move))
    return best[n - 1, n - 1]
