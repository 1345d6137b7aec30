from collections import deque


def solution(board):
    n, m = len(board), len(board[0])
    start = next((r, row.index("R")) for r, row in enumerate(board) if "R" in row)
    print("start", start)
    dist = {start: 0}
    queue = deque([start])
    while queue:
        r, c = queue.popleft()
        if board[r][c] == "G":
            return dist[r, c]
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            nr, nc = r, c
            while 0 <= nr + dr < n and 0 <= nc + dc < m and board[nr + dr][nc + dc] != "D":
                nr += dr
                nc += dc
            if (nr, nc) not in dist:
                dist[nr, nc] = dist[r, c] + 1
                queue.append((nr, nc))
    return -1
