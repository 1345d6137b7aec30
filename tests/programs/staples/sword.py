from collections import deque

INF = 10**9
n, m, limit = map(int, input().split())
castle = [list(map(int, input().split())) for _ in range(n)]
dist = [[INF] * m for _ in range(n)]
dist[0][0] = 0
with_sword = INF
queue = deque([(0, 0)])
while queue:
    r, c = queue.popleft()
    if castle[r][c] == 2:
        with_sword = dist[r][c] + (n - 1 - r) + (m - 1 - c)
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        nr, nc = r + dr, c + dc
        if 0 <= nr < n and 0 <= nc < m and castle[nr][nc] != 1 and dist[nr][nc] == INF:
            dist[nr][nc] = dist[r][c] + 1
            queue.append((nr, nc))
plain = dist[n - 1][m - 1]
best = min(plain, with_sword)
print(best if best <= limit else "Fail")
