n, m = map(int, input().split())
board = [input() for _ in range(n)]
red_seen, blue_seen = set(), set()


def find(symbol):
    return divmod("".join(board).index(symbol), m)


def roll(x, y, dx, dy):
    count = 0
    while board[x + dx][y + dy] != "#" and board[x][y] != "O":
        x, y, count = x + dx, y + dy, count + 1
    return (x, y), count


def dfs(red, blue, depth):
    best = 11
    for tilt in (-1, 0), (1, 0), (0, -1), (0, 1):
        (r, red_count), (b, blue_count) = roll(*red, *tilt), roll(*blue, *tilt)
        if b == hole:
            continue
        if r == hole:
            return depth
        if r == b and red_count > blue_count:
            r = r[0] - tilt[0], r[1] - tilt[1]
        elif r == b:
            b = b[0] - tilt[0], b[1] - tilt[1]
        marks = {(r, tilt)} - red_seen, {(b, tilt)} - blue_seen
        if depth < 10 and (r, b) != (red, blue) and any(marks):
            red_seen.update(marks[0])
            blue_seen.update(marks[1])
            best = min(best, dfs(r, b, depth + 1))
            red_seen.difference_update(marks[0])
            blue_seen.difference_update(marks[1])
    return best


hole = find("O")
answer = dfs(find("R"), find("B"), 1)
print(answer if answer <= 10 else -1)
