"""Runs a script as the interpreter would, with /input, /output and /errors as its streams."""

import atexit
import io
import os
import sys
import threading
import traceback
from functools import cache
from types import CodeType, ModuleType
from typing import Any

# Solutions start a thread to get a deep stack. There are none here, so it runs at once.
vars(threading).update(stack_size=lambda size=0: 0)
for method, stand_in in ("start", lambda self: self.run()), ("join", lambda *_: None):
    setattr(threading.Thread, method, stand_in)


def leave(status: int) -> None:
    sys.exit(status)


vars(os).update(_exit=leave)


class Limited(io.FileIO):
    """Ends a program that prints without end."""

    most = 0

    def write(self, data: Any) -> int:
        if self.tell() > self.most:
            raise SystemExit(1)
        return super().write(data)


def check(path: str, source: str) -> str:
    """What Python says against a source."""
    try:
        compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return ""


@cache
def compiled(path: str) -> CodeType:
    with open(path, encoding="utf-8") as file:
        return compile(file.read(), path, "exec")


def redirect() -> list[io.TextIOWrapper[Any]]:
    streams = []
    for number, (name, path) in enumerate({"stdin": "/input", "stdout": "/output", "stderr": "/errors"}.items()):
        opened = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC if number else os.O_RDONLY)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        file = Limited(number, "w" if number else "r", closefd=False)
        buffer: Any = io.BufferedWriter(file) if number else io.BufferedReader(file)
        streams.append(io.TextIOWrapper(buffer, encoding="utf-8"))
        vars(sys).update({name: streams[-1], f"__{name}__": streams[-1]})
    return streams


def run(argv: list[str], most_output: int) -> int:
    Limited.most, sys.argv, status = most_output, list(argv), 0
    sys.setrecursionlimit(1000)
    streams = redirect()
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = argv[0]
    try:
        exec(compiled(argv[0]), vars(module))
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException as error:
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        status = 1
    atexit._run_exitfuncs()
    Limited.most = sys.maxsize
    for stream in sys.stdout, *streams:
        if not stream.closed:
            stream.flush()
    # This closes the files that the script has left open.
    vars(module).clear()
    return status
