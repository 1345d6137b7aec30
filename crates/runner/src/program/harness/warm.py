"""The server for warm runs: it runs a script many times, without starting Python again.

It prints a line when it is ready. Then it runs the script once for each byte on standard input,
and prints the exit code on a line. The standard streams of a run are the files ../input, ../output
and ../errors. The arguments are the script, and the script's own arguments.

Where the system has fork, each run is a child process, so that no run can affect the next.
"""

import atexit
import gc
import io
import os
import sys
import threading
import traceback
from types import CodeType, ModuleType

# The modules that solutions usually import. They are loaded once, so that no run has to load them.
PRELOADED_MODULES = (
    "bisect collections copy dataclasses datetime functools heapq io itertools json math queue "
    "random re statistics string typing"
)
IS_PYPY = sys.implementation.name == "pypy"
# Shells report a death by signal as this number plus the signal's.
SIGNAL_CODE_BASE = 128


def redirect(name: str, descriptor: int, path: str, mode: str) -> None:
    """Connects one standard stream to a file, both as a descriptor and as an attribute of sys."""
    flags = os.O_RDONLY if mode == "r" else os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    opened = os.open(path, flags)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)

    stream = open(descriptor, mode, encoding="utf-8", closefd=False)
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


def exit_code_of(request: SystemExit) -> int:
    """Returns the exit code that the interpreter gives for a call of sys.exit."""
    if isinstance(request.code, int):
        return request.code
    return 0 if request.code is None else 1


def shut_down(module: ModuleType) -> None:
    """Does what the interpreter does after a script has ended."""
    # Under deep.py this thread is not the main thread, and the main thread waits for this one.
    own_threads = (threading.current_thread(), threading.main_thread())
    for thread in threading.enumerate():
        if thread not in own_threads and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()

    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        if stream and not stream.closed:
            stream.flush()
    if IS_PYPY:
        # PyPy flushes an open file only at exit or when it collects garbage, which is slow.
        for value in reversed(list(vars(module).values())):
            if isinstance(value, io.IOBase) and not value.closed:
                value.flush()
    # Dropping the script's variables closes the files that it has left open.
    vars(module).clear()


def run(code: CodeType) -> int:
    """Runs the script in this process as the module __main__, and returns its exit code."""
    redirect("stdin", 0, "../input", "r")
    redirect("stdout", 1, "../output", "w")
    redirect("stderr", 2, "../errors", "w")
    module = ModuleType("__main__")
    module.__file__ = code.co_filename
    sys.modules["__main__"] = module

    exit_code = 0
    try:
        exec(code, vars(module))
    except SystemExit as request:
        exit_code = exit_code_of(request)
    except BaseException:
        traceback.print_exc()
        exit_code = 1
    shut_down(module)
    return exit_code


def run_isolated(code: CodeType) -> int:
    """Runs the script in a child process if the system can fork, and returns its exit code."""
    if sys.platform == "win32":
        return run(code)

    child = os.fork()
    if child == 0:
        exit_code = 1
        try:
            exit_code = run(code)
        finally:
            os._exit(exit_code)

    _, status = os.waitpid(child, 0)
    if os.WIFEXITED(status):
        return os.WEXITSTATUS(status)
    return SIGNAL_CODE_BASE + os.WTERMSIG(status)


def serve() -> None:
    # A run replaces the standard streams, so the server talks to the judge through copies of them.
    requests = os.dup(0)
    replies = os.dup(1)

    del sys.argv[0]
    script = sys.argv[0]
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")
    for name in PRELOADED_MODULES.split():
        __import__(name)
    # The script can import the files beside it, as it can when it is started by its own name.
    sys.path[0] = os.path.dirname(script)
    if not IS_PYPY:
        # Otherwise each child's garbage collector would touch, and so copy, every page of the server.
        gc.freeze()

    os.write(replies, b"0\n")
    while os.read(requests, 1):
        exit_code = run_isolated(code)
        os.write(replies, b"%d\n" % exit_code)


# The script will replace this module as __main__. A second name keeps this module's globals alive.
sys.modules["talchul_warm"] = sys.modules["__main__"]
serve()
