"""The package's exceptions."""


class InputError(ValueError):
    """Bad input. If it is in a text, `line` and `column` say where, counted from 1."""

    __module__ = "talchul"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class IllegalMoveError(InputError):
    """A move that cannot be made. The game is left as it was."""

    __module__ = "talchul"


class GaveUpError(RuntimeError):
    """A budget ran out before the answer was known. The level may or may not be solvable."""

    __module__ = "talchul"
