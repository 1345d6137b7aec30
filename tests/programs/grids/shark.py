n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]


def nearest_fish(start, size):
    visited = {start}
    layer = [start]
    moves = 0
    while layer:
        moves += 1
        reached = []
        for r, c in layer:
            for nr, nc in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                if 0 <= nr < n and 0 <= nc < n and (nr, nc) not in visited:
                    if sea[nr][nc] <= size:
                        visited.add((nr, nc))
                        reached.append((nr, nc))
        food = [(r, c) for r, c in reached if 0 < sea[r][c] < size]
        if food:
            return min(food), moves
        layer = reached
    return None, 0


shark = next((r, row.index(9)) for r, row in enumerate(sea) if 9 in row)
sea[shark[0]][shark[1]] = 0
size, eaten, seconds = 2, 0, 0
while True:
    fish, moves = nearest_fish(shark, size)
    if fish is None:
        break
    shark = fish
    sea[fish[0]][fish[1]] = 0
    seconds += moves
    eaten += 1
    if eaten == size:
        size += 1
        eaten = 0
print(seconds)
