import os
from collections.abc import Iterable
from typing import Any, ClassVar, Literal, TypeAlias, final

_Motion: TypeAlias = Literal["walk", "king", "tilt", "knight"]
_Goal: TypeAlias = Literal["exit", "edge", "keys", "stop"]
_Lang: TypeAlias = Literal["en", "ko"]
_Legend: TypeAlias = str | dict[Any, str]

__all__ = [
    "VERSION",
    "Batch",
    "Envs",
    "Game",
    "Level",
    "Order",
    "Problem",
    "Solution",
    "analyze",
    "briefing",
    "draw",
    "main",
    "problems",
    "prompt",
    "read_levels",
    "solve",
    "solve_many",
    "verify",
]

VERSION: str

@final
class Level:
    """A valid level, from its text in any format or from a list of rows. It never changes."""

    def __new__(
        cls,
        source: str | Iterable[Iterable[object]] | dict[str, Any] | Level,
        *,
        motion: _Motion | None = None,
        goal: _Goal | None = None,
        limit: int | None = None,
        climbs: int | None = None,
        jumps: int | None = None,
        title: str | None = None,
        legend: _Legend | None = None,
    ) -> Level: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def map(self) -> list[str]: ...
    @property
    def motion(self) -> _Motion: ...
    @property
    def goal(self) -> _Goal | Literal["flood"]: ...
    @property
    def limit(self) -> int | None: ...
    @property
    def climbs(self) -> int: ...
    @property
    def jumps(self) -> int: ...
    @property
    def title(self) -> str | None: ...
    @property
    def meta(self) -> dict[str, Any]: ...
    @property
    def id(self) -> str:
        """An identifier that symmetries of the level and new releases do not change."""
    def to_toml(self) -> str: ...
    def to_json(self) -> str: ...
    def __deepcopy__(self, _memo: object) -> Level: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solution:
    """True if solved and false if unsolvable. `bool` raises `GaveUpError` if the search gave up."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    @property
    def level(self) -> Level: ...
    @property
    def outcome(self) -> Literal["solved", "unsolvable", "gave-up"]: ...
    @property
    def moves(self) -> int | None: ...
    @property
    def route(self) -> list[str] | None: ...
    @property
    def no_shorter_than(self) -> int | None: ...
    @property
    def reason(self) -> str | None: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Game:
    """A level being played, after the moves of `route` if that is given."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, level: Level, route: str | Iterable[str] | None = None) -> Game: ...
    @property
    def level(self) -> Level: ...
    @property
    def status(self) -> Literal["playing", "won", "lost"]: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def moves(self) -> int: ...
    @property
    def route(self) -> list[str]: ...
    @property
    def heroes(self) -> list[tuple[int, int]]:
        """The row and the column of each hero, counted from 0."""
    @property
    def decoys(self) -> list[tuple[int, int]]: ...
    @property
    def keys(self) -> str: ...
    @property
    def climbs_left(self) -> int: ...
    @property
    def jumps_left(self) -> int: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, move: str) -> Literal["playing", "won", "lost"]:
        """Makes a move such as "L" or "left", or raises `IllegalMoveError`."""
    def undo(self) -> str: ...
    def moves_to_win(
        self, *, max_memory: int | None = None, timeout: float | None = None
    ) -> int | None:
        """The fewest moves that win, or None if none do. It may raise `GaveUpError`."""
    def best_moves(
        self, *, max_memory: int | None = None, timeout: float | None = None
    ) -> list[str]:
        """The moves that begin a shortest route from here."""
    def copy(self) -> Game: ...
    def __copy__(self) -> Game: ...
    def __getnewargs__(self) -> tuple[Level, list[str]]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Problem:
    """An online judge's problem, by its name or its number."""

    def __new__(cls, name: str | int) -> Problem: ...
    @staticmethod
    def from_toml(text: str) -> Problem: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> list[str]: ...
    @property
    def kind(self) -> Literal["escape", "grid"]:
        """Only the boards of an escape are levels, which `read`, `write` and `generate` need."""
    def statement(self, lang: _Lang = "en") -> str: ...
    def read(
        self,
        text: str,
        *,
        strict: bool = False,
        max_memory: int | None = None,
        timeout: float | None = None,
    ) -> list[Level]: ...
    def write(self, levels: list[Level]) -> str: ...
    def answer(
        self,
        text: str,
        *,
        strict: bool = False,
        max_memory: int | None = None,
        timeout: float | None = None,
    ) -> str:
        """The output that the judge expects for an input."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def solve(level: Level, *, max_memory: int | None = None, timeout: float | None = None) -> Solution:
    """Finds a shortest route, within `max_memory` bytes (2 GiB) and `timeout` seconds."""

def solve_many(
    levels: Iterable[Level],
    *,
    threads: int | None = None,
    max_memory: int | None = None,
    timeout: float | None = None,
) -> list[Solution]:
    """Solves each level, on every core unless `threads` says otherwise."""

def problems() -> list[Problem]: ...
def briefing(level: Level, *, lang: _Lang = "en") -> str:
    """The level's goal, and the rules that it uses."""

def prompt(level: Level, *, lang: _Lang = "en") -> str:
    """The level as a task: the rules that it uses, its map, and how to answer."""

# The rest is only for the package's own Python files.

@final
class Order:
    def __new__(
        cls, fields: dict[str, Any], problem: Problem | None, exclude: list[Level]
    ) -> Order: ...
    @staticmethod
    def read_range(text: str) -> tuple[int, int] | None: ...

@final
class Batch:
    def __new__(
        cls,
        order: Order,
        number: int,
        seed: int,
        threads: int | None,
        max_memory: int | None,
        timeout: float | None,
    ) -> Batch: ...
    def __iter__(self) -> Batch: ...
    def __next__(self) -> Level: ...
    def __length_hint__(self) -> int: ...

@final
class Envs:
    def __new__(
        cls,
        source: Order | list[Level],
        shape: tuple[int, int] | None,
        letters: int | None,
        max_steps: int | None,
        ends_when_doomed: bool,
    ) -> Envs: ...
    @property
    def high(self) -> int: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def planes(self) -> list[str]: ...
    @property
    def moves(self) -> list[str]: ...
    def reset(self, seeds: dict[int, int], level: Level | None) -> list[bytearray]: ...
    def step(self, action: int) -> tuple[bytearray, tuple[int, int, int, int]]: ...
    def step_all(self, actions: bytes, seeds: dict[int, int]) -> list[bytearray]: ...
    def __deepcopy__(self, _memo: object) -> Envs: ...
    def level(self, index: int) -> Level: ...
    def text(self, index: int) -> str: ...
    def image(self, index: int, cell: int) -> tuple[int, int, bytes]: ...

def main(arguments: list[str]) -> int: ...
def read_levels(path: str | os.PathLike[str], legend: _Legend | None) -> list[Level]: ...
def analyze(
    level: Level, danger: bool, positions: bool, max_memory: int | None, timeout: float | None
) -> tuple[str, str]: ...
def verify(
    level: Level,
    route: str | Iterable[str],
    per_move: bool,
    max_memory: int | None,
    timeout: float | None,
) -> tuple[str, str]: ...
def draw(
    level: Level,
    format: str,
    route: bool | str | Iterable[str],
    lang: str,
    max_memory: int | None,
    timeout: float | None,
) -> bytes: ...
