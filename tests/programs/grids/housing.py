from collections import deque

n = int(input())
town = [list(input().strip()) for _ in range(n)]


def count_houses(sr, sc):
    town[sr][sc] = "0"
    queue = deque([(sr, sc)])
    houses = 0
    while queue:
        r, c = queue.popleft()
        houses += 1
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < n and town[nr][nc] == "1":
                town[nr][nc] = "0"
                queue.append((nr, nc))
    return houses


sizes = []
for i in range(n):
    for j in range(n):
        if town[i][j] == "1":
            sizes.append(count_houses(i, j))
sizes.sort()
print(len(sizes))
for size in sizes:
    print(size)
