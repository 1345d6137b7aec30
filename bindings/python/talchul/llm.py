"""A benchmark for language models: prompts, a reader of replies, and exact scores.

It calls no service. A player is any function from a prompt to a reply.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from talchul._core import Level, prompt, solve
from talchul._errors import InputError
from talchul._replies import read_reply
from talchul._reports import verify

__all__ = ["Score", "evaluate", "last_scores", "prompt", "read_reply", "score", "table"]


@dataclass(frozen=True)
class Score:
    """The score of one reply."""

    length: int | None
    """The level's fewest moves, or None if it cannot be won."""
    won: bool
    """Whether its moves win, or it rightly says that none do."""
    shortest: bool
    first_slip: int | None
    """The first move, counted from 1, that is on no shortest route, is illegal, or is missing."""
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


_last_scores: list[Score] = []


def evaluate(
    levels: Iterable[Level],
    player: Callable[[str], str | None],
    *,
    lang: Literal["en", "ko"] = "en",
) -> list[Score]:
    """Gives the player each level's prompt, and scores its reply.

    Replies may cost time and money, so an error or Ctrl-C loses none of the scores so far. They
    are in the `scores` of the exception, which is raised as it came, and in `last_scores()`.
    """
    global _last_scores
    scores: list[Score] = []
    _last_scores = scores
    try:
        for level in levels:
            scores.append(score(level, player(prompt(level, lang=lang))))
    except BaseException as error:
        _attach(error, scores)
        raise
    return scores


def _attach(error: BaseException, scores: list[Score]) -> None:
    # Setting it this way works for an exception that is a frozen dataclass too.
    vars(error)["scores"] = scores
    if scores:
        note = (
            f"The first {len(scores)} levels were scored. talchul.llm.last_scores() returns their "
            "scores, which are also in this exception's `scores`."
        )
        # This is `add_note`, which Python 3.10 lacks.
        vars(error).setdefault("__notes__", []).append(note)


def last_scores() -> list[Score]:
    """The scores of the latest `evaluate`, whether or not it finished."""
    return list(_last_scores)


def table(scores: Iterable[Score], *, step: int = 1) -> str:
    """A table of the scores, with one row for every `step` lengths of the shortest route."""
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
