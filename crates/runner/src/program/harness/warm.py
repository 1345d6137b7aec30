"""Runs a script once for each byte on standard input, without starting Python again.

Each run has ../input, ../output and ../errors as its standard streams, and its exit code is
printed on a line. A first line says that all is ready.
"""

import atexit
import gc
import io
import os
import sys
import threading
import traceback
from types import CodeType, ModuleType

# What solutions import, so that no run has to.
USUAL = (
    "bisect collections copy dataclasses datetime functools heapq io itertools json math queue random re "
    "statistics string typing"
)
IS_PYPY = sys.implementation.name == "pypy"
WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC


def redirect() -> None:
    for number, (name, file) in enumerate(zip(("stdin", "stdout", "stderr"), ("input", "output", "errors"))):
        opened = os.open(f"../{file}", WRITE if number else os.O_RDONLY)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def run(code: CodeType) -> int:
    """Does what the interpreter does around a script."""
    redirect()
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = code.co_filename
    status = 0
    try:
        exec(code, vars(module))
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException:
        traceback.print_exc()
        status = 1
    for thread in threading.enumerate():
        # Under deep.py the main thread is another, and waits for this one.
        if thread not in (threading.current_thread(), threading.main_thread()) and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        if stream and not stream.closed:
            stream.flush()
    if IS_PYPY:
        # PyPy flushes an open file only at exit or when it collects garbage, which takes long.
        for value in reversed(list(vars(module).values())):
            if isinstance(value, io.IOBase) and not value.closed:
                value.flush()
    # This closes the files that the script has left open.
    vars(module).clear()
    return status


def run_apart(code: CodeType) -> int:
    if sys.platform == "win32":
        return run(code)
    child = os.fork()
    if not child:
        status = 1
        try:
            status = run(code)
        finally:
            os._exit(status)
    status = os.waitpid(child, 0)[1]
    return os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status)


def serve() -> None:
    requests, replies = os.dup(0), os.dup(1)
    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec")
    for name in USUAL.split():
        __import__(name)
    # The script finds the files beside it, as it does when it is started by its own name.
    sys.path[0] = os.path.dirname(sys.argv[0])
    if not IS_PYPY:
        # Otherwise each child's collector would touch, and so copy, every page of this process.
        gc.freeze()
    status = 0
    while os.write(replies, b"%d\n" % status) and os.read(requests, 1):
        status = run_apart(code)


# A script takes the place of this module, whose globals must live on.
sys.modules["talchul_warm"] = sys.modules["__main__"]
serve()
