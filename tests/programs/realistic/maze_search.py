import sys
sys.setrecursionlimit(100000)

N, M = map(int, input().split())
graph = [list(map(int, input())) for _ in range(N)]
answer = N * M


def dfs(x, y, count):
    global answer
    if count >= answer:
        return
    if x == N - 1 and y == M - 1:
        answer = count
        return
    graph[x][y] = 0
    for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
        if 0 <= a < N and 0 <= b < M and graph[a][b] == 1:
            dfs(a, b, count + 1)
    graph[x][y] = 1


dfs(0, 0, 1)
print(answer)
