"""Trains a small network to imitate the exact best moves, and tests it on unseen levels."""

import gymnasium
import numpy as np

import talchul

order: talchul.Order = {"rows": 7, "cols": 7, "moves": (4, 9)}
train = list(talchul.generate(**order, count=2000, seed=1))
test = list(talchul.generate(**order, count=300, seed=2, exclude=train))
random = np.random.default_rng(0)
hidden, output = random.normal(0, 0.1, (2 * 13 * 13, 96)), random.normal(0, 0.1, (96, 5))


def view(planes):
    """The walls and the exit as the hero sees them, from the middle of 13 x 13 cells."""
    padded = np.pad(planes[:, 1:3], [(0, 0), (0, 0), (6, 6), (6, 6)])
    rows, cols = np.divmod(planes[:, 3].reshape(len(planes), -1).argmax(1), 7)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (13, 13), axis=(2, 3))
    return (windows[np.arange(len(planes)), :, rows, cols] * [[[1]], [[4]]]).reshape(
        len(planes), -1
    )


def policy(planes, info):
    seen = view(planes)
    features = np.maximum(seen @ hidden, 0)
    scores = features @ output - 99 * (1 - info["action_mask"])
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return seen, features, odds / odds.sum(1, keepdims=True)


def sample(odds):
    return (np.log(odds + 1e-30) + random.gumbel(size=odds.shape)).argmax(1)


def regret():
    """The moves taken beyond the fewest, in games that are cut off after 50."""
    env, extra = gymnasium.make("talchul:Talchul-v0", levels=test, max_steps=50), 0
    for level in test:
        planes, info = env.reset(options={"level": level})
        extra, won, cut_off = extra - info["moves_to_win"], False, False
        while not (won or cut_off):
            planes, _, won, cut_off, info = env.step(sample(policy(planes[None], info)[2])[0])
            extra += 1
    return extra / len(test)


print(f"regret before training: {regret():.2f}")
envs = gymnasium.make_vec("talchul:Talchul-v0", 128, levels=train, max_steps=20)
planes, info = envs.reset(seed=0)
for _ in range(3000):
    seen, features, odds = policy(planes, info)
    # The gradient of the cross-entropy against an even choice among the best actions.
    best = info["best_actions"].sum(1, keepdims=True)
    error = (odds * (best > 0) - info["best_actions"] / best.clip(1)) / len(odds)
    hidden -= 0.3 * seen.T @ (error @ output.T * (features > 0))
    output -= 0.3 * features.T @ error
    planes, _, _, _, info = envs.step(sample(odds))
print(f"regret after training: {regret():.2f}")
