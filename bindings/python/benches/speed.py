"""Measures the speed of the Python package against two baselines. It needs `minigrid`.

The environments are compared with MiniGrid, and solving with a textbook breadth-first search.
A row can have two targets for its speedup. The "must" is the lowest speedup that the project
accepts, and the "aim" is the one that it hopes for. The script fails if a row is below its must.
"""

import random
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import numpy as np

import talchul

ROUNDS = 5
GAMES = 256
FLOOD_SIDE = 50


class Row(NamedTuple):
    """One row of the table. `run` and `baseline` are keys of the measured rates."""

    title: str
    run: str
    baseline: str
    must: int | None = None
    aim: int | None = None


ROWS = [
    Row("`gymnasium.make`, 200 levels", "make", "minigrid", must=15, aim=40),
    Row("The same, with a fresh level each episode", "fresh", "minigrid"),
    Row(f"`gymnasium.make_vec`, {GAMES} games", "vector", "minigrid", must=300, aim=1000),
    Row("A 50 x 50 flood, from text to route", "solve", "textbook", must=100),
]


def stepper(env: gymnasium.Env[Any, Any], steps: int) -> Callable[[], int]:
    """Returns a function that takes random actions, and resets after each episode."""
    env.action_space.seed(0)
    actions = [int(env.action_space.sample()) for _ in range(steps)]
    env.reset(seed=0)

    def run() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps

    return run


def vector_stepper(levels: list[talchul.Level]) -> Callable[[], int]:
    """Returns a function that takes random actions in many games, and counts the steps."""
    envs = gymnasium.make_vec("talchul:Talchul-v0", GAMES, levels=levels)
    batches = np.random.default_rng(0).integers(5, size=(4000, GAMES))
    envs.reset(seed=0)
    return lambda: sum(len(envs.step(actions)[1]) for actions in batches)


def textbook_bfs(text: str) -> int | None:
    """Returns the fewest moves. The water and the hero share a queue, with the water first."""
    grid = [list(row) for row in text.split()]
    cells = [(r, c, cell) for r, row in enumerate(grid) for c, cell in enumerate(row)]
    queue = deque((r, c, 0) for kind in "~@" for r, c, cell in cells if cell == kind)
    while queue:
        r, c, moves = queue.popleft()
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]):
                if grid[y][x] == ">" and grid[r][c] == "@":
                    return moves + 1
                if grid[y][x] == ".":
                    grid[y][x] = grid[r][c]
                    queue.append((y, x, moves + 1))
    return None


def from_text(text: str) -> int | None:
    route = talchul.solve(talchul.Level(text)).route
    return None if route is None else len(route)


def flood(seed: int) -> str:
    """Makes a map with 20% walls. The water and the exit are in opposite corners."""
    area = FLOOD_SIDE * FLOOD_SIDE
    cells = random.Random(seed).choices(".#", [4, 1], k=area)
    cells[0] = "~"
    cells[5 * FLOOD_SIDE + 5] = "@"
    cells[-1] = ">"
    rows = [cells[start : start + FLOOD_SIDE] for start in range(0, area, FLOOD_SIDE)]
    return "\n".join("".join(row) for row in rows)


def best_rates(runs: dict[str, Callable[[], int]]) -> dict[str, float]:
    """Returns each function's best rate. A function returns the number of things that it did.

    The functions take turns, so that other work on the machine disturbs them all equally.
    """
    rates = dict.fromkeys(runs, 0.0)
    for _ in range(ROUNDS):
        for name, run in runs.items():
            start = time.perf_counter()
            rates[name] = max(rates[name], run() / (time.perf_counter() - start))
    return rates


def main() -> None:
    levels = list(talchul.generate(rows=8, cols=8, keys=1, count=200, seed=1))
    floods = [flood(seed) for seed in range(100)]
    assert [*map(from_text, floods)] == [*map(textbook_bfs, floods)]
    rates = best_rates(
        {
            "minigrid": stepper(gymnasium.make("minigrid:MiniGrid-DoorKey-8x8-v0"), 3000),
            "make": stepper(gymnasium.make("talchul:Talchul-v0", levels=levels), 100_000),
            "fresh": stepper(gymnasium.make("talchul:Talchul-v0", rows=8, cols=8, keys=1), 30_000),
            "vector": vector_stepper(levels),
            "textbook": lambda: len([*map(textbook_bfs, floods)]),
            "solve": lambda: len([*map(from_text, floods * 100)]),
        }
    )

    print("Must is the lowest acceptable speedup, and Aim is the goal.\n")
    print("| Work | A second | Baseline | Times faster | Must | Aim |\n|---|--:|--:|--:|--:|--:|")
    missed = []
    for row in ROWS:
        rate = rates[row.run]
        baseline = rates[row.baseline]
        figures = f"{rate:,.0f} | {baseline:,.0f} | {rate / baseline:.0f}"
        print(f"| {row.title} | {figures} | {row.must or ''} | {row.aim or ''} |")
        if row.must is not None and rate < row.must * baseline:
            missed.append(row.title)

    if missed:
        sys.exit(f"below the must: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
