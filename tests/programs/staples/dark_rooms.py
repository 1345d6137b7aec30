import heapq

n = int(input())
rooms = [input().strip() for _ in range(n)]
visited = [[False] * n for _ in range(n)]
visited[0][0] = True
heap = [(0, 0, 0)]
while heap:
    changed, r, c = heapq.heappop(heap)
    if r == n - 1 and c == n - 1:
        print(changed)
        break
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        nr, nc = r + dr, c + dc
        if 0 <= nr < n and 0 <= nc < n and not visited[nr][nc]:
            visited[nr][nc] = True
            heapq.heappush(heap, (changed + (rooms[nr][nc] == "0"), nr, nc))
