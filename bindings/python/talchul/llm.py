"""A benchmark for language models: prompts, a reader of replies, and exact scores.

It calls no service. A player is any function from a prompt to a reply.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from talchul._core import Level, prompt, solve
from talchul._errors import InputError
from talchul._reports import verify

__all__ = ["Score", "evaluate", "prompt", "read_reply", "score", "table"]

_THOUGHTS = re.compile(r"<(think|thinking)>.*?</\1>", re.DOTALL)
_MARKER = re.compile(
    r"(?:answer|답)[*_ ]*(?:is[*_ ]*:?|은|[:\uff1a=])[*_]*|<answer>|\\boxed", re.IGNORECASE
)
_IMPOSSIBLE = re.compile(r"impossible|unsolvable|no solution|불가능")
_GROUP = re.compile(r"\(([^()]*)\)\s*[x\u00d7*]\s*(\d{1,3})(?!\d)")
# An aside in brackets, unless it is only a count or it opens the line.
_ASIDE = re.compile(r"(?<=\S)\s*\((?![x\u00d7]?\s*\d+\))(?:[^()]|\([^()]*\))*\)")
# What surrounds moves and means nothing: markup, the numbers of a list, a total, and filler.
_NOISE = re.compile(
    r"```\w*|</?\w+>|\\[a-z]+|(?<!\w)(?:step )?\d+[.):]\s|\b\d+ moves\b|->|입니다"
    r"|\b(?:then|and|moves?|go|times|steps?|in|total)\b"
)
_CLAUSE = re.compile(r",\s*(?:which|so|since|because|for a)\b")
_WORDS = {
    "U": "up north 위 위쪽 상 ↑ ⬆",
    "D": "down south 아래 아래쪽 하 ↓ ⬇",
    "L": "left west 왼쪽 좌 ← ⬅",
    "R": "right east 오른쪽 우 → ➡",
    "W": "wait stay 대기 기다리기",
    "UL": "upleft northwest ↖",
    "UR": "upright northeast ↗",
    "DL": "downleft southwest ↙",
    "DR": "downright southeast ↘",
}
_MOVES = {word: move for move, words in _WORDS.items() for word in words.split()}
_TOKEN = re.compile(r"(?:[udlr]2[udlr](?!\d)|[^\W\d_x]|x(?![\s\d]))+|\d+|[←↑→↓↖↗↙↘⬆⬇⬅➡]")
_LETTERS = re.compile(r"[udlr]2[udlr]|[udlrw]")
_MOST_REPEATS = 1000


def read_reply(level: Level, reply: str | None) -> list[str] | Literal["impossible"] | None:
    """The moves that a reply gives, or its claim that there are none; None if it cannot be read.

    They follow the last "Answer:" that has any, or with none are the last lines that hold only
    moves. They may be letters, words or arrows, in any markup, and counted as in "R x3".
    """
    first, *answers = _MARKER.split(_THOUGHTS.sub("", reply or "").lower())
    for text in reversed(answers or [first]):
        lines = [line for line in text.splitlines() if _has_words(line)]
        found: list[str] = []
        for line in lines if answers else reversed(lines):
            # The moves may be only the end of a line, or only its first sentence or clause.
            sentence, clause = re.split(r"(?<=\D)\. ", line)[0], _CLAUSE.split(line)[0]
            parts = line, line.rpartition(":")[2], sentence, clause
            moves = next(filter(None, (_read_line(level, part) for part in parts)), [])
            if not (moves or found) and _IMPOSSIBLE.search(line):
                return "impossible"
            if not moves and (found or answers):
                break
            found = found + moves if answers else moves + found
        if found:
            return found
    return None


def _has_words(line: str) -> bool:
    return any(not token.isdecimal() for token in _TOKEN.findall(_NOISE.sub(" ", line)))


def _read_line(level: Level, line: str) -> list[str] | None:
    line = _ASIDE.sub(" ", _GROUP.sub(lambda group: f" {group[1]} " * int(group[2]), line))
    # A king's "down right" is one move where commas part the moves.
    joints = "[-_ ]" if "," in line else "[-_]"
    diagonal = rf"\b(up|down|north|south){joints}(?=left|right|east|west)"
    line = re.sub(diagonal, r"\1" if level.motion == "king" else r"\1 ", line)
    # Among letters or words, an arrow only leads from one to the next.
    if re.search(r"[a-wyz가-힣]", _NOISE.sub(" ", line)):
        line = line.replace("→", " ")
    tokens = _TOKEN.findall(_NOISE.sub(" ", line))
    # A last number that counts the moves before it is their total.
    total = re.search(r"[(=]\s*(\d{1,4})\W*$", line)
    if total and len(tokens) - 1 == int(total[1]) and not any(map(str.isdecimal, tokens[:-1])):
        tokens.pop()
    counts_first = bool(tokens) and tokens[0].isdecimal()
    moves: list[str] = []
    repeats = 1
    for token in tokens:
        if token.isdecimal():
            if len(token) > 4 or not 0 < int(token) <= _MOST_REPEATS:
                return None
            repeats = int(token) if counts_first else 1
            moves += [] if counts_first else moves[-1:] * (int(token) - 1)
        elif token in _MOVES or (level.motion == "king" and token.upper() in _WORDS):
            moves += [_MOVES.get(token, token.upper())] * repeats
            repeats = 1
        elif "".join(letters := _LETTERS.findall(token)) == token:
            moves += [letter.upper() for letter in letters] * repeats
            repeats = 1
        else:
            return None
    return moves


@dataclass(frozen=True)
class Score:
    """How one reply fared."""

    length: int | None
    """The level's fewest moves, or None if it cannot be won."""
    won: bool
    """Whether its moves win, or it rightly says that none do."""
    shortest: bool
    first_slip: int | None
    """The first move, from 1, that is on no shortest route, cannot be made, or is missing."""
    failure: str | None
    """A code of `verify`, or "unreadable", or "said-impossible"."""


def score(level: Level, reply: str | None) -> Score:
    """Reads a reply, and plays it. It raises `GaveUpError` if the level is too hard to score."""
    solution, moves = solve(level), read_reply(level, reply)
    length = solution.moves if solution else None
    if moves == "impossible" and length is None:
        return Score(None, won=True, shortest=True, first_slip=None, failure=None)
    if not isinstance(moves, list):
        failure = "said-impossible" if moves else "unreadable"
        return Score(length, won=False, shortest=False, first_slip=1, failure=failure)
    try:
        verdict = verify(level, moves, per_move=True)
    except InputError:
        return Score(length, won=False, shortest=False, first_slip=1, failure="unreadable")
    slip = 1 if length is None else verdict.lost_time_at or len(verdict.to_win)
    return Score(
        length, verdict.wins, verdict.shortest, None if verdict.shortest else slip, verdict.failure
    )


def evaluate(
    levels: Iterable[Level],
    player: Callable[[str], str | None],
    *,
    lang: Literal["en", "ko"] = "en",
) -> list[Score]:
    """Gives the player each level's prompt, and scores its reply."""
    return [score(level, player(prompt(level, lang=lang))) for level in levels]


def table(scores: Iterable[Score], *, step: int = 1) -> str:
    """The shares won and shortest, and the mean first slip, for each `step` lengths together."""
    groups: dict[float, list[Score]] = {}
    for each in scores:
        first = float("inf") if each.length is None else (each.length - 1) // step * step + 1
        groups.setdefault(first, []).append(each)
    lines = ["length  levels   won  shortest  first slip  unreadable"]
    for first, group in sorted(groups.items()):
        lengths = f"{first}" if step == 1 else f"{first}-{first + step - 1}"
        slips = [each.first_slip for each in group if each.first_slip]
        lines.append(
            f"{'none' if group[0].length is None else lengths:>6}  {len(group):6}"
            f"  {fmean(each.won for each in group):4.0%}"
            f"  {fmean(each.shortest for each in group):8.0%}"
            f"  {f'{fmean(slips):.1f}' if slips else '-':>10}"
            f"  {sum(each.failure == 'unreadable' for each in group):10}"
        )
    return "\n".join(lines)
