from collections import deque


def spread():
    for _ in range(len(waters)):
        r, c = waters.popleft()
        for dr, dc in dirs:
            nr = r + dr
            nc = c + dc
            if nr < 0 or nr >= n or nc >= m:
                continue
            if arr[nr][nc] == '.' or arr[nr][nc] == 'S':
                arr[nr][nc] = '*'
                waters.append((nr, nc))


def solve():
    time = 0
    while hog:
        time += 1
        spread()
        for _ in range(len(hog)):
            r, c = hog.popleft()
            for dr, dc in dirs:
                nr = r + dr
                nc = c + dc
                if nr < 0 or nr >= n or nc < 0 or nc >= m:
                    continue
                if arr[nr][nc] == 'D':
                    return time
                if arr[nr][nc] == '.':
                    arr[nr][nc] = 'S'
                    hog.append((nr, nc))
        # for row in arr: print(row)
    return 'KAKTUS'


n, m = map(int, input().split())
arr = [list(input()) for _ in range(n)]
dirs = ((0, 1), (1, 0), (0, -1), (-1, 0))
waters = deque((i, j) for i in range(n) for j in range(m) if arr[i][j] == '*')
hog = deque((i, j) for i in range(n) for j in range(m) if arr[i][j] == 'S')
print(solve())
