"""Generates levels that meet an order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from talchul import _core
from talchul._core import Level, Problem
from talchul._errors import InputError
from talchul._files import load

if TYPE_CHECKING:
    from typing_extensions import Unpack

Span = int | tuple[int, int] | range | str
"""A number, a pair with both ends, a range, or a text such as "30..40"."""


Levels = Level | str | os.PathLike[str] | Iterable[Level | str | os.PathLike[str]]
"""Levels, and the paths of files that hold some."""


class Order(TypedDict, total=False):
    """What each level is to be like: the flags of `talchul generate`."""

    problem: Problem | str | int
    """The flag `--as`."""
    rows: int
    cols: int
    motion: Literal["walk", "king", "tilt", "knight"]
    goal: Literal["exit", "edge", "keys", "stop"]
    with_: str | Iterable[str]
    """Mechanics that must matter, such as "keys,water"."""
    water: bool
    blocks: bool
    keys: int
    heroes: int
    decoys: int
    climbs: int
    jumps: int
    moves: Span
    unique: bool
    slack: Span
    deny: str | Iterable[str]
    """"dead-ends", "unused" or both."""
    exclude: Levels
    effort: int


def generate(
    *,
    count: int = 1,
    seed: int | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    timeout: float | None = None,
    **order: Unpack[Order],
) -> Iterator[Level]:
    """The levels that the command makes with the same flags, as they are asked for.

    An order that is plainly impossible raises `InputError` at once. One that proves too hard
    raises `GaveUpError` in place of a level.
    """
    seed = int.from_bytes(os.urandom(4), "little") if seed is None else seed
    return _core.Batch(checked(order), count, seed, threads, max_memory, timeout)


def checked(order: Order) -> _core.Order:
    """Check an order, and convert it to the form that the core takes.

    Python allows several ways to write some fields. The core reads one way, and checks the values.
    """
    if unknown := order.keys() - Order.__annotations__.keys():
        raise TypeError(f"an order has no {min(unknown)!r}, but {', '.join(Order.__annotations__)}")
    fields: dict[str, Any] = {name: value for name, value in order.items() if value is not None}

    if "problem" not in fields and fields.keys() & {"with_", "water", "blocks"}:
        # Without this, `water=False` would leave an empty order, which gets keys and water.
        fields.setdefault("goal", "exit")

    fields["with"] = _words(fields.pop("with_", []))
    for mechanic in ("water", "blocks"):
        if fields.pop(mechanic, False):
            fields["with"].append(mechanic)
    fields["deny"] = _words(fields.get("deny", []))
    for name in fields.keys() & {"moves", "slack"}:
        fields[name] = _ends(name, fields[name])

    problem = fields.pop("problem", None)
    if isinstance(problem, str | int):
        problem = Problem(problem)
    exclude = _levels(fields.pop("exclude", []))
    return _core.Order(fields, problem, exclude)


def _words(given: str | Iterable[str]) -> list[str]:
    """Return a list of words, which may be given as one text with commas or spaces."""
    if isinstance(given, str):
        return given.replace(",", " ").split()
    return list(given)


def _levels(given: Levels) -> list[Level]:
    """Return the given levels, and those in the given files."""
    if isinstance(given, str | os.PathLike):
        return load(given)
    if isinstance(given, Level):
        return [given]
    return [level for part in given for level in _levels(part)]


def _ends(name: str, span: Any) -> tuple[int, int]:
    """Return both ends of a `Span`, which is the value of the field `name`."""
    match span:
        case range(step=1):
            return span.start, span.stop - 1
        case range():
            ends = None
        case [low, high]:
            ends = _core.Order.read_range(f"{low}..{high}")
        case [only] | only:
            ends = _core.Order.read_range(str(only))
    if ends is None:
        raise InputError(f"{name} must be a number, or a range such as (30, 40), not {span!r}")
    return ends
