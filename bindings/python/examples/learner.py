"""Trains a small network to imitate the exact best moves, and tests it on unseen levels."""

import gymnasium
import numpy as np

import talchul

WALL, EXIT, HERO = 1, 2, 3  # Indices of planes in an observation.
LEARNING_RATE = 0.3

order: talchul.Order = {"rows": 7, "cols": 7, "moves": (4, 9)}
train = list(talchul.generate(**order, count=2000, seed=1))
test = list(talchul.generate(**order, count=300, seed=2, exclude=train))
random = np.random.default_rng(0)

# The weights of two layers. The input is two planes of 13 x 13 cells, and there are 5 actions.
hidden = random.normal(0, 0.1, (2 * 13 * 13, 96))
output = random.normal(0, 0.1, (96, 5))


def view(planes):
    """The walls and the exit as the hero sees them, from the middle of 13 x 13 cells."""
    games = len(planes)
    padded = np.pad(planes[:, WALL : EXIT + 1], [(0, 0), (0, 0), (6, 6), (6, 6)])
    hero_rows, hero_cols = np.divmod(planes[:, HERO].reshape(games, -1).argmax(1), 7)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (13, 13), axis=(2, 3))
    around_hero = windows[np.arange(games), :, hero_rows, hero_cols]
    # A wall is given as 1, and the exit as 4.
    return (around_hero * [[[1]], [[4]]]).reshape(games, -1)


def policy(planes, info):
    """The input of the network, its hidden layer, and the probability of each action."""
    seen = view(planes)
    features = np.maximum(seen @ hidden, 0)
    # A very low score rules out the actions that are not allowed.
    scores = features @ output - 99 * (1 - info["action_mask"])
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return seen, features, odds / odds.sum(1, keepdims=True)


def sample(odds):
    """Draws an action for each game with these probabilities, by the Gumbel-max trick."""
    return (np.log(odds + 1e-30) + random.gumbel(size=odds.shape)).argmax(1)


def regret():
    """The moves taken beyond the fewest, in games that are cut off after 50."""
    env = gymnasium.make("talchul:Talchul-v0", levels=test, max_steps=50)
    extra = 0
    for level in test:
        planes, info = env.reset(options={"level": level})
        extra -= info["moves_to_win"]
        won = cut_off = False
        while not (won or cut_off):
            _, _, odds = policy(planes[None], info)  # A batch of one game.
            planes, _, won, cut_off, info = env.step(sample(odds)[0])
            extra += 1
    return extra / len(test)


print(f"regret before training: {regret():.2f}")
envs = gymnasium.make_vec("talchul:Talchul-v0", 128, levels=train, max_steps=20)
planes, info = envs.reset(seed=0)
for _ in range(3000):
    seen, features, odds = policy(planes, info)
    # The gradient of the cross-entropy against an even choice among the best actions.
    best_count = info["best_actions"].sum(1, keepdims=True)
    error = (odds * (best_count > 0) - info["best_actions"] / best_count.clip(1)) / len(odds)
    hidden -= LEARNING_RATE * seen.T @ (error @ output.T * (features > 0))
    output -= LEARNING_RATE * features.T @ error
    planes, _, _, _, info = envs.step(sample(odds))
print(f"regret after training: {regret():.2f}")
