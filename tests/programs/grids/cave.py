import sys
from heapq import heappop, heappush

input = sys.stdin.readline
INF = 10**9


def least_loss(cave, n):
    best = [[INF] * n for _ in range(n)]
    best[0][0] = cave[0][0]
    queue = [(cave[0][0], 0, 0)]
    while queue:
        loss, r, c = heappop(queue)
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < n and loss + cave[nr][nc] < best[nr][nc]:
                best[nr][nc] = loss + cave[nr][nc]
                heappush(queue, (best[nr][nc], nr, nc))
    return best[n - 1][n - 1]


number = 0
while True:
    size = int(input())
    if size == 0:
        break
    number += 1
    rows = [list(map(int, input().split())) for _ in range(size)]
    print(f"Problem {number}: {least_loss(rows, size)}")
