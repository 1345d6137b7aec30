from collections import deque

n, m, t = map(int, input().split())
castle = [list(map(int, input().split())) for _ in range(n)]
time = [[-1] * m for _ in range(n)]
time[0][0] = 0
candidates = []

q = deque()
q.append((0, 0))
while q:
    x, y = q.popleft()
    if castle[x][y] == 2:  # 그람 획득
        total = time[x][y] + (n - 1 - x) + (m - 1 - y)
        if total < t:
            candidates.append(total)
    if (x, y) == (n - 1, m - 1):  # 공주 도착
        if time[x][y] <= t:
            candidates.append(time[x][y])
    for dx, dy in zip((1, 0, -1, 0), (0, 1, 0, -1)):
        nx = x + dx
        ny = y + dy
        if 0 <= nx < n and 0 <= ny < m and time[nx][ny] < 0 and castle[nx][ny] != 1:
            time[nx][ny] = time[x][y] + 1
            q.append((nx, ny))

if candidates:
    print(min(candidates))
else:
    print("Fail")
