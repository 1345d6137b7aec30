"""Loads levels from files, and saves pictures to files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, Literal

from talchul import _core
from talchul._core import Level


def load(
    path: str | os.PathLike[str], *, legend: str | dict[Any, str] | None = None
) -> list[Level]:
    """The levels of a file in any format, or of a folder's files in the order of their names."""
    os.stat(path)  # This raises Python's own error if there is no such file.
    return _core.read_levels(path, legend)


def draw(
    level: Level,
    path: str | os.PathLike[str] | None = None,
    *,
    format: Literal["gif", "png", "svg", "html"] | None = None,
    route: bool | str | Iterable[str] = True,
    lang: Literal["en", "ko"] = "en",
    max_memory: int | None = None,
    timeout: float | None = None,
) -> bytes:
    """A picture of a level, which is also written to `path` if that is given.

    The format is that of the path's extension, or else PNG. It shows a shortest route, or the moves
    of `route`, or with `route=False` the level alone. The budget is for solving.
    """
    ending = "png" if path is None else os.path.splitext(path)[1].removeprefix(".")
    picture = _core.draw(level, format or ending, route, lang, max_memory, timeout)
    if path is not None:
        with open(path, "wb") as file:
            file.write(picture)
    return picture
