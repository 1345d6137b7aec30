"""Steps a second beside MiniGrid's, and solving beside a textbook search. It needs `minigrid`.

It ends with an error if a ratio is below its "must".
"""

import random
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import talchul

ROUNDS = 5
GAMES = 256


def stepper(env: gymnasium.Env[Any, Any], steps: int) -> Callable[[], int]:
    """Random actions, with a reset after each episode."""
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
    envs = gymnasium.make_vec("talchul:Talchul-v0", GAMES, levels=levels)
    batches = np.random.default_rng(0).integers(5, size=(4000, GAMES))
    envs.reset(seed=0)
    return lambda: sum(len(envs.step(actions)[1]) for actions in batches)


def textbook_bfs(text: str) -> int | None:
    """One queue, with the water in it before the hero."""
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
    """A fifth is walls. The hero starts between the water and the exit, in far corners."""
    cells = random.Random(seed).choices(".#", [4, 1], k=2500)
    cells[0], cells[5 * 51], cells[-1] = "~@>"
    return "\n".join("".join(cells[start : start + 50]) for start in range(0, 2500, 50))


def best_rates(runs: dict[str, Callable[[], int]]) -> dict[str, float]:
    """The rounds are interleaved, so that a busy spell hits all alike."""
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
    rows = [
        ("`gymnasium.make`, 200 levels", "make", "minigrid", 15, 40),
        ("The same, with a fresh level each episode", "fresh", "minigrid", None, None),
        (f"`gymnasium.make_vec`, {GAMES} games", "vector", "minigrid", 300, 1000),
        ("A 50 x 50 flood, from text to route", "solve", "textbook", 100, None),
    ]
    print("| Work | A second | Baseline | Times faster | Must | Aim |\n|---|--:|--:|--:|--:|--:|")
    for work, ours, theirs, must, aim in rows:
        figures = f"{rates[ours]:,.0f} | {rates[theirs]:,.0f} | {rates[ours] / rates[theirs]:.0f}"
        print(f"| {work} | {figures} | {must or ''} | {aim or ''} |")
    if missed := [
        work for work, ours, theirs, must, _ in rows if must and rates[ours] < must * rates[theirs]
    ]:
        sys.exit(f"below the must: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
