import copy
import json
import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

import talchul
from talchul import Game, GaveUpError, IllegalMoveError, InputError, Level, Problem

KEY = Level("a.@A>")
FLOOD = Problem("tomatoes").read("3 1\n1 0 0\n")[0]


def hopeless():
    """Many marbles on a large rough board, which no budget is enough for."""
    cells = random.Random(1).choices("@&#.", [1, 1, 38, 171], k=48 * 48)
    cells[30 * 48 + 30] = ">"
    return Level([cells[row * 48 :][:48] for row in range(48)], motion="tilt")


@pytest.mark.parametrize(
    "source",
    [
        "@#\r\n.>\r\n",
        "\ufeff@#\n.>",
        ["@#", ".>"],
        ["@#\n", ".>\n"],
        (row for row in ["@#", ".>"]),
        [["@", "#"], [".", ">"]],
        "map = ['@#', '.>']",
        '{"map": ["@#", ".>"]}\n',
        {"map": ["@#", ".>"]},
        Level("@#\n.>"),
    ],
)
def test_a_level_is_read_from_any_form(source):
    assert Level(source).map == ["@#", ".>"]


def test_keywords_override_the_text():
    level = Level("motion = 'king'\nlimit = 5\nmap = '@a'", goal="keys", limit=2, title="열쇠")
    assert (level.motion, level.goal, level.limit, level.title) == ("king", "keys", 2, "열쇠")
    assert eval(repr(level)) == level == Level(level.to_toml())


def test_a_legend_reads_numbers():
    legend = {-1: ".", 12: "#", 3: "@", 4: ">"}
    assert Level([[3, 12], [-1, 4]], legend=legend) == Level("@#\n.>")
    assert Level([[3.0], [-1.0], [4.0]], legend=legend) == Level("@\n.\n>")


def test_bad_input_has_its_place():
    with pytest.raises(ValueError, match="line 2, column 2") as caught:
        Level(["@.", ".?", ".>"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.line, error.column) == (InputError, 2, 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Level("@>", motion="tlt"), "did you mean `tilt`"),
        (lambda: Level("@>", limit=0), "at least 1"),
        (lambda: Level("@>", climbs=1 << 20), "too large"),
        (lambda: Level('{"map": "@>"}\n{"map": "@>"}'), "2 levels"),
        (lambda: talchul.solve(KEY, timeout=-1), "above 0"),
        (lambda: talchul.verify(KEY, "L X"), "move 2"),
        (lambda: talchul.generate(keys=27), "26"),
        (lambda: talchul.generate(moves="many"), "a range"),
        (lambda: talchul.generate(with_="fire"), "`water`"),
        (lambda: talchul.draw(KEY, format="bmp"), "png"),
        (lambda: Problem("nothing"), "problems"),
    ],
)
def test_bad_arguments_name_their_cure(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_no_water_means_none():
    assert "~" not in str(next(talchul.generate(water=False, seed=1)))


def test_what_is_skipped_is_a_warning():
    with pytest.warns(UserWarning, match="skipped the title"):
        Level("My first level\n@.>")


def test_files_and_folders_are_loaded(tmp_path):
    (tmp_path / "10.toml").write_text("title = '열 번째 레벨'\nmap = '@.>'", encoding="utf-16")
    (tmp_path / "2.jsonl").write_text('{"map": "@>"}\n\n{"map": "@..>"}\n')
    levels = talchul.load(tmp_path)
    assert [(it.cols, it.title) for it in levels] == [(2, None), (4, None), (3, "열 번째 레벨")]
    (tmp_path / "2.jsonl").write_text('{"map": "@>"}\n{"map": "@."}\n')
    with pytest.raises(InputError, match=r"2\.jsonl: line 2"):
        talchul.load(tmp_path)
    with pytest.raises(FileNotFoundError):
        talchul.load(tmp_path / "none")


def test_the_three_outcomes_are_told_apart():
    solved, lost = talchul.solve(KEY), talchul.solve(Level("@#>"))
    assert (solved.outcome, solved.moves, solved.route) == ("solved", 6, list("LLRRRR"))
    assert (lost.outcome, lost.moves, lost.route, bool(lost)) == ("unsolvable", None, None, False)
    unknown = talchul.solve(KEY, max_memory=10)
    assert (unknown.outcome, unknown.moves, unknown.route) == ("gave-up", None, None)
    analysis = talchul.analyze(hopeless(), timeout=0.05)
    for ask in (
        lambda: bool(unknown),
        lambda: Game(KEY).moves_to_win(max_memory=10),
        lambda: Game(hopeless()).best_moves(timeout=0.05),
        lambda: analysis.moves,
        lambda: analysis.dead_end,
        lambda: next(talchul.generate(decoys=1, moves=(90, 99), effort=50)),
    ):
        with pytest.raises(GaveUpError):
            ask()


def test_many_levels_are_solved_in_order():
    levels = [Level("@" + "." * gap + ">") for gap in range(200)]
    assert [it.moves for it in talchul.solve_many(iter(levels), threads=3)] == [*range(1, 201)]
    assert talchul.solve_many([]) == []


def test_a_game_plays_and_takes_back():
    game = Game(KEY)
    assert (game.legal_moves(), game.best_moves(), game.moves_to_win()) == (["L", "W"], ["L"], 6)
    with pytest.raises(IllegalMoveError, match="needs key a"):
        game.play("R")
    assert [game.play(move) for move in ["left", *"LRRRR"]][-2:] == ["playing", "won"]
    assert (game.moves_to_win(), game.legal_moves(), game.keys) == (0, [], "a")
    assert (game.undo(), game.status, game.heroes, game.moves) == ("R", "playing", [(0, 3)], 5)
    drowned = Game(Level("~@.>"), "W")
    assert (drowned.status, drowned.moves_to_win()) == ("lost", None)


def test_reports_have_the_fields_of_the_command():
    analysis = talchul.analyze(Level("~..@.>\n###.##"), danger=True)
    assert (analysis.route, analysis.slack, analysis.danger[1]) == (["R", "R"], 2, "---?--")
    assert json.loads(json.dumps(analysis.to_dict()))["id"] == analysis.id
    verdict = talchul.verify(Level(".@.>", limit=4), "RLL", per_move=True)
    assert (bool(verdict), verdict.failure, verdict.to_win) == (
        False,
        "unfinished",
        [2, 1, 2, None],
    )
    assert "\x1b" not in repr(analysis) + repr(verdict)


@pytest.mark.parametrize(
    "thing",
    [
        Level("@*\n.>", title="한", climbs=1),
        FLOOD,
        Problem("fire").read("2 2\nJ.\n.F\n")[0],
        next(talchul.generate(rows=6, cols=6, seed=1)),
        Game(KEY, "LL"),
        Game(FLOOD, "W"),
        talchul.solve(KEY),
        talchul.solve(KEY, max_memory=10),
        talchul.analyze(KEY),
        Problem(3055),
    ],
)
def test_things_are_copied_and_pickled(thing):
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(thing, protocol)) == thing
    assert copy.copy(thing) == thing == copy.deepcopy(thing)


def test_a_copy_of_a_game_goes_its_own_way():
    game = Game(KEY)
    copy.copy(game).play("L")
    assert game == Game(KEY) != Game(KEY, "W")
    assert len({KEY, Level(KEY), Level("@>")}) == 2


def test_levels_cross_to_other_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [it.moves for it in pool.map(talchul.solve, [KEY, FLOOD])] == [6, 2]


def test_problems_answer_as_their_judges_do():
    assert Problem("flood").answer("1 4\nS..D\n") == "3\n"
    assert "물" in Problem("flood").statement("ko")
    assert Problem("13460") in talchul.problems()


def test_pictures_are_written_and_shown(tmp_path):
    assert talchul.draw(KEY, tmp_path / "열쇠.GIF") == (tmp_path / "열쇠.GIF").read_bytes()
    assert b"Escaped" not in talchul.draw(KEY, format="svg", route=False)
    assert b"needs key a" in talchul.draw(KEY, format="svg", route=["R"])
    assert KEY._repr_png_().startswith(b"\x89PNG")
    frame = talchul.solve(Level("@>", title='"><img>'))._repr_html_()
    assert frame.count('"') == 8


@pytest.mark.skipif(sys.platform == "win32", reason="there, this signal ends a process")
@pytest.mark.parametrize(
    "call",
    [
        lambda: talchul.solve(hopeless(), timeout=60),
        lambda: talchul.solve_many([hopeless()] * 9, timeout=60),
        lambda: talchul.analyze(hopeless(), timeout=60),
        lambda: next(talchul.generate(decoys=1, moves=900, effort=10**12, timeout=60)),
    ],
)
def test_a_long_call_lets_other_threads_run_and_heeds_ctrl_c(call):
    # The timer can only fire if the call has released the interpreter's lock.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert time.monotonic() - start < 60


def test_a_generated_flood_keeps_its_fields_in_a_pickle():
    level = next(talchul.generate(problem="tomatoes", seed=1))
    assert level.meta
    assert pickle.loads(pickle.dumps(level)) == level


def test_a_grid_problem_gives_answers_but_no_levels():
    housing = Problem(2667)
    assert (housing.kind, Problem(3055).kind) == ("grid", "escape")
    assert housing in talchul.problems()
    assert pickle.loads(pickle.dumps(housing)) == housing
    assert "단지" in housing.statement("ko")
    assert Problem("lc-542").answer("mat = [[0,1],[1,1]]") == "[[0,1],[1,2]]\n"

    too_small = "2\n10\n01\n"
    assert housing.answer(too_small) == "2\n1\n1\n"
    with pytest.raises(InputError, match="5 to 25"):
        housing.answer(too_small, strict=True)
    with pytest.raises(GaveUpError):
        housing.answer(too_small, max_memory=100)
    with pytest.raises(InputError, match="no route"):
        housing.read(too_small)
    with pytest.raises(InputError, match="no route"):
        next(talchul.generate(problem="housing"))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its memory from /proc")
def test_problems_and_refused_files_are_freed() -> None:
    def resident_bytes() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def read(number: int) -> None:
        alias = f"a{number}" + "a" * 100_000
        text = f"format = 1\nname = 'mine'\naliases = ['{alias}']\n"
        problem = Problem.from_toml(text + "symbols = { hero = 'S', exit = 'E' }")
        assert pickle.loads(pickle.dumps(problem.read("1 2\nSE\n")[0])).map == ["@>"]
        with pytest.raises(InputError):
            Problem.from_toml(text)

    read(0)
    before = resident_bytes()
    for number in range(100):
        read(number)
    # To keep any one of the aliases would take 10 MB.
    assert resident_bytes() - before < 5_000_000
