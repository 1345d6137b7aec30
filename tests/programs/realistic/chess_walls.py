from collections import deque

board = deque(input() for _ in range(8))
dr = [0, 0, 0, 1, 1, 1, -1, -1, -1]
dc = [0, 1, -1, 0, 1, -1, 0, 1, -1]

q = deque([(7, 0)])
turn = 0
while q and turn < 9:
    check = [[False] * 8] * 8
    for _ in range(len(q)):
        r, c = q.popleft()
        if board[r][c] == '#':
            continue
        for i in range(9):
            nr, nc = r + dr[i], c + dc[i]
            if 0 <= nr < 8 and 0 <= nc < 8 and not check[nr][nc] and board[nr][nc] == '.':
                check[nr][nc] = True
                q.append((nr, nc))
    # 벽 내리기
    board.pop()
    board.appendleft('........')
    turn += 1

# 벽이 다 사라질 때까지 살아있으면 도착 가능
print(1 if q else 0)
