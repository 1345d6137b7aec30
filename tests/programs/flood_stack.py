rows, cols = map(int, input().split())
forest = {(r, c): cell for r in range(rows) for c, cell in enumerate(input())}


def times(symbol, end, is_open):
    todo = [at for at in forest if forest[at] == symbol]
    time = dict.fromkeys(todo, 0)
    while todo:
        r, c = at = todo.pop(end)
        for to in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if forest.get(to, "X") != "X" and to not in time and is_open(to, time[at] + 1):
                time[to] = time[at] + 1
                todo.append(to)
    return time


wet = times("*", 0, lambda at, _: forest[at] != "D")
reached = times("S", -1, lambda at, time: time < wet.get(at, time + 1))
print(next((reached[at] for at in reached if forest[at] == "D"), "KAKTUS"))
