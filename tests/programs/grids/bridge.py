from collections import deque

n = int(input())
land = [list(map(int, input().split())) for _ in range(n)]
owner = [[0] * n for _ in range(n)]
dist = [[0] * n for _ in range(n)]


def around(r, c):
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < n and 0 <= nc < n:
            yield nr, nc


queue = deque()
islands = 0
for i in range(n):
    for j in range(n):
        if land[i][j] == 0 or owner[i][j]:
            continue
        islands += 1
        owner[i][j] = islands
        stack = [(i, j)]
        while stack:
            r, c = stack.pop()
            queue.append((r, c))
            for nr, nc in around(r, c):
                if land[nr][nc] == 1 and not owner[nr][nc]:
                    owner[nr][nc] = islands
                    stack.append((nr, nc))

# All the islands grow at once. There is a bridge wherever two of them meet.
shortest = n * n
while queue:
    r, c = queue.popleft()
    for nr, nc in around(r, c):
        if not owner[nr][nc]:
            owner[nr][nc] = owner[r][c]
            dist[nr][nc] = dist[r][c] + 1
            queue.append((nr, nc))
        elif owner[nr][nc] != owner[r][c]:
            shortest = min(shortest, dist[r][c] + dist[nr][nc])
print(shortest)
