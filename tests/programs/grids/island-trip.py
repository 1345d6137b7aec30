from collections import deque


def solution(maps):
    n, m = len(maps), len(maps[0])
    visited = [[cell == "X" for cell in row] for row in maps]
    answer = []
    for i in range(n):
        for j in range(m):
            if visited[i][j]:
                continue
            visited[i][j] = True
            queue = deque([(i, j)])
            days = 0
            while queue:
                r, c = queue.popleft()
                days += int(maps[r][c])
                for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                    if 0 <= nr < n and 0 <= nc < m and not visited[nr][nc]:
                        visited[nr][nc] = True
                        queue.append((nr, nc))
            answer.append(days)
    answer.sort()
    return answer if answer else [-1]
