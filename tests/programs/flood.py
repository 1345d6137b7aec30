import sys
from collections import deque

input = sys.stdin.readline
R, C = map(int, input().split())
forest = [list(input().rstrip()) for _ in range(R)]
water = deque()
hog = deque()
for r in range(R):
    for c in range(C):
        if forest[r][c] == "*":
            water.append((r, c))
        elif forest[r][c] == "S":
            hog.append((r, c))


def around(r, c):
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < R and 0 <= nc < C:
            yield nr, nc


def spread():
    for _ in range(len(water)):
        for nr, nc in around(*water.popleft()):
            if forest[nr][nc] in ".S":
                forest[nr][nc] = "*"
                water.append((nr, nc))


def walk():
    for _ in range(len(hog)):
        r, c = hog.popleft()
        for nr, nc in around(r, c):
            if forest[nr][nc] == "D":
                return True
            if forest[nr][nc] == ".":
                forest[nr][nc] = "S"
                hog.append((nr, nc))
    return False


minutes = 0
while hog:
    minutes += 1
    spread()
    if walk():
        print(minutes)
        sys.exit()
print("KAKTUS")
