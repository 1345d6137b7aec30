import sys

sys.setrecursionlimit(100000)
n = int(sys.stdin.readline())
rows = [sys.stdin.readline().strip() for _ in range(n)]


def dfs(picture, visited, r, c):
    visited[r][c] = True
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < n and 0 <= nc < n and not visited[nr][nc]:
            if picture[nr][nc] == picture[r][c]:
                dfs(picture, visited, nr, nc)


def count_regions(picture):
    visited = [[False] * n for _ in range(n)]
    regions = 0
    for r in range(n):
        for c in range(n):
            if not visited[r][c]:
                regions += 1
                dfs(picture, visited, r, c)
    return regions


print(count_regions(rows), count_regions([row.replace("G", "R") for row in rows]))
