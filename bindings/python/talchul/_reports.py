"""The reports of `analyze` and `verify`, whose fields are those of the command's JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeVar

from talchul import _core
from talchul._core import Level
from talchul._errors import GaveUpError

T = TypeVar("T")


class _Report:
    def __init__(self, fields: str, text: str) -> None:
        self._json, self._text = fields, text
        self._fields: dict[str, Any] = json.loads(fields)

    def to_dict(self) -> dict[str, Any]:
        """The fields as the command prints them with `--json`."""
        return dict(json.loads(self._json))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Report) and self._json == other._json

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _gave_up_on(self, name: str) -> str | None:
        """What ran out, if that is why a field is not known."""
        raise NotImplementedError


class _Field(Generic[T]):
    def __set_name__(self, owner: type[_Report], name: str) -> None:
        self.name = name

    def __get__(self, report: _Report | None, owner: type[_Report]) -> T:
        if report is None:
            return self  # type: ignore[return-value]
        if reason := report._gave_up_on(self.name):
            raise GaveUpError(f"{self.name} is not known: {reason}")
        if self.name not in report._fields:
            raise AttributeError(f"{self.name} was not asked for, or this level has none")
        value: T = report._fields[self.name]
        return value


class Analysis(_Report):
    """A level's analysis. Reading a finding whose search gave up raises `GaveUpError`."""

    __module__ = "talchul"

    outcome = _Field[Literal["solved", "unsolvable", "gave-up"]]()
    moves = _Field[int | None]()
    """The fewest moves, or None if it cannot be won."""
    shortest_routes = _Field[int]()
    slack = _Field[int | None]()
    """The most waits that a winning route can begin with; None if unlimited or unsolvable."""
    dead_end = _Field[dict[str, Any] | None]()
    """The `moves` and the `route` of a shortest way to a position that can no longer be won."""
    least_climbs = _Field[int | None]()
    reachable = _Field[int]()
    """How many positions can be reached."""
    doomed = _Field[int]()
    """How many of them can no longer be won."""
    unused = _Field[list[str]]()
    """The mechanics that do not matter."""
    obstacles = _Field[list[dict[str, Any]]]()
    """Why it cannot be won."""
    id = _Field[str]()
    gave_up = _Field[list[str]]()
    """The findings that are not known."""
    danger = _Field[list[str]]()
    """With `danger=True`: `.` where a hero can always win, `?` sometimes, `x` never."""
    deadlines = _Field[list[list[int | None]]]()
    """With `danger=True` and water: the last turn in which a hero on each cell can still win."""
    positions = _Field[list[dict[str, Any]]]()
    """With `positions=True`: each position, with its `moves_to_win`."""

    @property
    def route(self) -> list[str] | None:
        """A shortest route."""
        return None if self.moves is None else str(self._fields["route"]).split()

    def _gave_up_on(self, name: str) -> str | None:
        fields = self._fields
        stands_for = {"deadlines": "danger", "positions": "reachable"}.get(name, name)
        is_unsolved = fields["outcome"] == "gave-up" and name in ("moves", "obstacles")
        if is_unsolved or stands_for in fields["gave_up"]:
            return str(fields.get("reason", "the search was too long"))
        return None


class Verdict(_Report):
    """The verdict on a route, which is true if it wins. Unknown fields raise `GaveUpError`."""

    __module__ = "talchul"

    wins = _Field[bool]()
    shortest = _Field[bool]()
    moves = _Field[int]()
    """The route's length."""
    fewest = _Field[int | None]()
    """The fewest moves possible, if the route wins."""
    failed_at = _Field[int | None]()
    """The move, counted from 1, that cannot be made, loses, or comes after the win."""
    failure = _Field[str | None]()
    """A code for why it does not win, such as "wall" or "unfinished"."""
    reason = _Field[str | None]()
    """Why it does not win, or is not shortest."""
    to_win = _Field[list[int | None]]()
    """With `per_move=True`: the fewest moves to a win at the start and after each legal move."""
    lost_time_at = _Field[int | None]()
    """With `per_move=True`: the first move that is on no shortest route."""
    lost_game_at = _Field[int | None]()
    """With `per_move=True`: the move after which the game can no longer be won."""

    def __bool__(self) -> bool:
        return self.wins

    def _gave_up_on(self, name: str) -> str | None:
        if name in ("shortest", "fewest") and self._fields["shortest"] is None:
            return str(self._fields["reason"])
        is_per_move = name in ("to_win", "lost_time_at", "lost_game_at")
        return self._fields.get("gave_up") if is_per_move else None


def analyze(
    level: Level,
    *,
    danger: bool = False,
    positions: bool = False,
    max_memory: int | None = None,
    timeout: float | None = None,
) -> Analysis:
    """Finds a level's dead ends, its slack, and the mechanics that do not matter."""
    return Analysis(*_core.analyze(level, danger, positions, max_memory, timeout))


def verify(
    level: Level,
    route: str | Iterable[str],
    *,
    per_move: bool = False,
    max_memory: int | None = None,
    timeout: float | None = None,
) -> Verdict:
    """Plays a route, such as "L L R" or a list of moves, and compares it with the best."""
    return Verdict(*_core.verify(level, route, per_move, max_memory, timeout))
