from heapq import heappop, heappush

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def solution(board):
    n = len(board)
    done = set()
    heap = [(0, 0, 0, -1)]
    while heap:
        cost, r, c, heading = heappop(heap)
        if r == n - 1 and c == n - 1:
            return cost
        state = (r, c, heading)
        if state in done:
            continue
        done.add(state)
        for d, (dr, dc) in enumerate(MOVES):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and board[nr][nc] == 0:
                price = 100 if heading in (-1, d) else 600
                heappush(heap, (cost + price, nr, nc, d))
