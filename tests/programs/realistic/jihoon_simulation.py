import sys

r, c = map(int, sys.stdin.readline().split())
miro = [list(sys.stdin.readline().strip()) for _ in range(r)]
move = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def burn():
    new = []
    for i in range(r):
        for j in range(c):
            if miro[i][j] == 'F':
                for a, b in move:
                    if 0 <= i + a < r and 0 <= j + b < c and miro[i + a][j + b] in '.J':
                        new.append((i + a, j + b))
    for i, j in new:
        miro[i][j] = 'F'


now = [(i, j) for i in range(r) for j in range(c) if miro[i][j] == 'J']
minute = 0
while now:
    minute += 1
    if any(i in (0, r - 1) or j in (0, c - 1) for i, j in now):
        print(minute)
        break
    burn()
    nxt = []
    for i, j in now:
        for a, b in move:
            if miro[i + a][j + b] == '.':
                miro[i + a][j + b] = 'J'
                nxt.append((i + a, j + b))
    now = nxt
else:
    print('IMPOSSIBLE')
