import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import talchul
from talchul import Game, InputError, Level

NAME = "talchul:Talchul-v0"
MIXED = [
    Level("~..@a\n#.#A>", limit=6),
    Level("*.*\n..>\n@#.", motion="king"),
    Level("@&.#\n.b..\n#.B>", motion="tilt"),
    Level("@#.\n##>", climbs=1, jumps=1),
    Level("@.z\n~..", goal="keys"),
    Level("#.#\n#@~", goal="edge"),
    Level("@..>", limit=4),
    Level("@#>"),
]


@pytest.mark.parametrize("options", [{"levels": MIXED}, {"rows": 6, "cols": 6, "keys": 1}])
def test_it_passes_gymnasiums_own_check(options):
    check_env(gymnasium.make(NAME, render_mode="rgb_array", **options).unwrapped)


@pytest.mark.parametrize("imports", ["talchul, gymnasium", "gymnasium", "gymnasium, talchul.gym"])
def test_it_is_registered_whichever_is_imported_first(imports):
    code = f"import {imports}; gymnasium.make({NAME!r}, levels=['@>']).reset()"
    assert subprocess.run([sys.executable, "-W", "error", "-c", code]).returncode == 0


def test_labels_are_the_solvers_and_the_observation_decides_the_future():
    env, random = gymnasium.make(NAME, levels=MIXED).unwrapped, np.random.default_rng(0)
    futures, repeats = {}, 0
    for seed in range(400):
        (seen, info), over = env.reset(seed=seed), False
        game = Game(env.level)
        while not over:
            named = {
                name: [env.moves[i] for i in np.flatnonzero(info[name])]
                for name in ("action_mask", "best_actions")
            }
            assert named == {"action_mask": game.legal_moves(), "best_actions": game.best_moves()}
            to_win = game.moves_to_win()
            assert (info["moves_to_win"], info["doomed"]) == (
                -1 if to_win is None else to_win,
                to_win is None,
            )
            action, before = random.integers(len(env.moves)), seen.tobytes()
            if info["action_mask"][action]:
                game.play(env.moves[action])
            seen, reward, ended, truncated, info = env.step(action)
            assert (ended, reward) == {
                "won": (True, 1),
                "lost": (True, -1),
                "playing": (False, -0.01),
            }[game.status]
            repeats += (before, action) in futures
            assert futures.setdefault((before, action), (seen.tobytes(), reward)) == (
                seen.tobytes(),
                reward,
            )
            assert seen in env.observation_space
            over = ended or truncated
    assert repeats > 1000


def test_planes_show_keys_and_budgets():
    env = gymnasium.make(NAME, levels=[Level("~.@qQ>", limit=9)], shape=(1, 7))
    env.reset()
    planes = dict(zip(env.unwrapped.planes, env.step(3)[0][:, 0].tolist(), strict=True))
    assert planes["map"] == [1, 1, 1, 1, 1, 1, 0]
    assert planes["water"] == [1, 1, 0, 0, 0, 0, 0]
    assert planes["hero"] == [0, 0, 0, 1, 0, 0, 0]
    assert planes["door_0"] == [0, 0, 0, 0, 1, 0, 0]
    assert [set(planes[name]) for name in ("key_0", "held_0", "moves_left")] == [{0}, {1}, {8}]


def test_an_order_gives_a_fresh_level_each_episode_and_a_seed_the_same():
    env = gymnasium.make(NAME, order={"rows": 7, "cols": 7, "keys": 1}).unwrapped
    ids = [env.reset(seed=seed) and env.level.id for seed in (1, None, None, 1)]
    assert (len(set(ids)), ids[0]) == (3, ids[3])
    assert pickle.loads(pickle.dumps(env)).observation_space == env.observation_space


def test_it_renders():
    text, image = (
        gymnasium.make(NAME, levels=["@.>"], render_mode=mode) for mode in ("ansi", "rgb_array")
    )
    for env in text, image:
        env.reset()
        env.step(3)
    assert text.render() == ".@>\n"
    assert image.render().shape == (32, 96, 3)
    assert image.render()[6, 48].tolist() == [0xF4, 0x62, 0x2B]


def test_the_vector_environment_is_gymnasiums_own_but_faster():
    make = {"num_envs": 5, "levels": MIXED[:1], "max_steps": 4}
    native, plain = (
        gymnasium.make_vec(NAME, **make),
        gymnasium.make_vec(NAME, vectorization_mode="sync", **make),
    )
    assert isinstance(native, talchul.gym.TalchulVectorEnv)
    np.testing.assert_equal(native.reset(seed=0), plain.reset(seed=0))
    for actions in np.random.default_rng(0).integers(5, size=(200, 5)):
        np.testing.assert_equal(native.step(actions), plain.step(actions))


def test_a_level_too_large_to_survey_is_still_labelled():
    rows = ["@" + "abcdefghijklmnopqrst" + ">", "ABCDEFGHIJKLMNOPQRST..", *["." * 22] * 30]
    env = gymnasium.make(NAME, levels=[Level(rows)])
    assert (env.reset()[1]["moves_to_win"], env.step(3)[4]["moves_to_win"]) == (21, 20)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gymnasium.make(NAME, levels=[]), "empty"),
        (lambda: gymnasium.make(NAME, levels=["@>"], rows=3), "not both"),
        (lambda: gymnasium.make(NAME, levels=["@.>"], shape=(1, 2)), "does not fit"),
        (lambda: gymnasium.make(NAME, levels=["@>"]).unwrapped.step(0), "reset"),
        (lambda: (env := gymnasium.make(NAME, levels=["@>"])).reset() and env.step(5), "0 to 4"),
    ],
)
def test_misuse_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_a_copy_goes_on_with_the_episode_and_a_win_is_paid_once():
    env = gymnasium.make(NAME, levels=["@.>"])
    env.reset()
    env.step(3)
    other = copy.deepcopy(env)
    assert [other.step(3)[1:3] for _ in range(2)] == [(1.0, True), (0.0, True)]
    assert env.step(4)[4]["moves_to_win"] == 1


def test_levels_may_be_an_iterator_and_the_option_a_text():
    env = gymnasium.make("talchul:Talchul-v0", levels=talchul.generate(rows=6, cols=6, count=2))
    again = pickle.loads(pickle.dumps(env.unwrapped))
    assert again.reset(options={"level": "@.>"})[1]["moves_to_win"] == 2
