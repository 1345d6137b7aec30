"""Runs a script inside Pyodide as the `python` command would run it on a judge.

`python.ts` calls `find_syntax_error` and `prepare` once, and then `run` for each input. It
restores the interpreter's whole memory after each run, so this file never has to clean up.

A browser has no threads or processes, and Pyodide is a 32-bit Python. Where a solution commonly
depends on the difference, `prepare` hides it. In the remaining cases the script fails, and
`find_unsupported_feature` recognises the error so that the script is not blamed for it.

Lists are passed to and from JavaScript as single strings, because strings need no proxy objects.
"""

import atexit
import errno
import gc
import importlib
import io
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

DEFAULT_RECURSION_LIMIT = 1000
# A recursion limit this high is not adjusted, because the sum could overflow a C int.
HUGE_RECURSION_LIMIT = 2**30
# An operating system keeps only the lowest byte of an exit code.
EXIT_CODE_MASK = 0xFF

# The standard packages that need threads or processes.
CONCURRENCY_PACKAGES = ("asyncio", "concurrent", "multiprocessing", "subprocess")

# The patterns below match lines of a traceback.
MISSING_MODULE = re.compile(
    r"^ModuleNotFoundError: (?:No module named|The module) '(?P<name>[^']+)'", re.MULTILINE
)
# This matches the exception `Lacking`, which is defined below.
LACKING_FEATURE = re.compile(r"^(?:\w+\.)?Lacking: (?P<feature>\w+)", re.MULTILINE)
CONCURRENCY_FRAME = re.compile(
    rf'^  File "/lib/[^"]*/(?P<package>{"|".join(CONCURRENCY_PACKAGES)})\b', re.MULTILINE
)
# These are the functions that solutions call, and that Python has on Linux but not in a browser.
MISSING_SYSTEM_FUNCTION = re.compile(
    r"^AttributeError: module '(?P<module>os|signal)' has no attribute "
    r"'(?P<function>fork|alarm|setitimer|sched_\w+)'",
    re.MULTILINE,
)
UNSUPPORTED_SYSTEM_CALL = re.compile(
    rf"^OSError: \[Errno (?:{errno.ENOSYS}|{errno.ENOTSUP})\] (?P<reason>.*)", re.MULTILINE
)
# These overflows happen only because a pointer and a C long have 32 bits in Pyodide.
OVERFLOW_OF_32_BITS = re.compile(
    r"^(OverflowError|ValueError|IndexError): .*(ssize_t|C long|index-sized|sys\.maxsize)",
    re.MULTILINE,
)

# The concrete base class of all files. `isinstance` is much faster with it than with `io.IOBase`.
FILE_BASE_CLASS = io.IOBase.__mro__[1]

# The compiled code of each prepared script, by its path.
compiled_scripts: dict[str, CodeType] = {}
# The number of the harness's own stack frames, which do not count against the recursion limit.
harness_depth = 0
# The exit code that the script passed to `os._exit`, if it called that function.
immediate_exit_code: int | None = None


class Lacking(BaseException):
    """Raised when the script needs a feature that a browser does not have."""


# Setting up, before the first run.


def find_syntax_error(path: str, source: str) -> str:
    """Returns Python's message if `source` does not compile, and an empty string if it does."""
    try:
        compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return ""


def prepare(path: str, source: str) -> None:
    """Compiles the script for `run`, and makes this interpreter act like one on a judge."""
    compiled_scripts[path] = compile(source, path, "exec")

    # A solution that is called queue.py must not be imported in place of the standard module.
    sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]

    # Solutions use `sys.maxsize` as infinity, so it must have its 64-bit value.
    vars(sys).update(maxsize=2**63 - 1, platform="linux")
    vars(os).update(_exit=exit_immediately)
    hide_harness_from_recursion_limit()
    emulate_threads()

    # The garbage collector need not visit the interpreter's own objects again in every run.
    gc.freeze()


def preload(module_names: str) -> None:
    """Imports modules, named with spaces between them, so that no later run spends time on that."""
    for name in module_names.split():
        try:
            importlib.import_module(name)
        except Exception:
            # Either the script will get the same error, or it created this module without a file.
            pass
    gc.freeze()


def hide_harness_from_recursion_limit() -> None:
    """Makes the script's recursion limit count only the script's own stack frames."""
    set_real_limit = sys.setrecursionlimit
    get_real_limit = sys.getrecursionlimit

    def set_limit(limit: int) -> None:
        if limit < HUGE_RECURSION_LIMIT:
            limit += harness_depth
        set_real_limit(limit)

    def get_limit() -> int:
        return get_real_limit() - harness_depth

    vars(sys).update(setrecursionlimit=set_limit, getrecursionlimit=get_limit)


def exit_immediately(status: int) -> NoReturn:
    """Replaces `os._exit`, after which nothing more is printed, not even buffered output."""
    global immediate_exit_code
    if immediate_exit_code is None:
        immediate_exit_code = status

    # The script may catch the exception below, so its output is discarded from here on.
    null_device = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null_device, 1)
    os.dup2(null_device, 2)
    raise SystemExit(status)


def emulate_threads() -> None:
    """Makes a thread run to its end as soon as it is started.

    That is enough for most solutions, which start one thread only to get a larger stack.
    """
    vars(threading).update(stack_size=lambda size=0: 0)
    setattr(threading.Thread, "start", run_thread)
    setattr(threading.Thread, "join", lambda thread, timeout=None: None)


def run_thread(thread: threading.Thread) -> None:
    """Replaces `Thread.start`, and runs the thread's code on the caller's stack."""
    # No other thread can run meanwhile, so a thread that waited for one would wait for ever. The
    # worker of a pool always waits, for its next task.
    setattr(threading.Condition, "wait", refuse_to_wait)
    if type(thread) is threading.Thread and is_pool_worker(vars(thread).get("_target")):
        refuse_to_wait()

    try:
        thread.run()
    except SystemExit:
        pass
    except Exception as error:
        print(f"Exception in thread {thread.name}:", file=sys.stderr)
        print_traceback(error)


def refuse_to_wait(*arguments: Any) -> NoReturn:
    raise Lacking("threading")


def is_pool_worker(target: Callable[..., Any] | None) -> bool:
    """Whether a thread's target function comes from a standard package for concurrency."""
    module_name = str(getattr(target, "__module__", ""))
    return module_name.startswith(CONCURRENCY_PACKAGES)


# Running the script.


def run(arguments: str) -> int:
    """Runs a prepared script and returns its exit code. `arguments` is `sys.argv`, one per line."""
    sys.argv = arguments.split("\n")
    path = sys.argv[0]

    # Without a new seed, every run would start from the random state in the memory snapshot.
    if "random" in sys.modules:
        sys.modules["random"].seed()

    streams = open_standard_streams()
    main_module = ModuleType("__main__")
    main_module.__file__ = path
    sys.modules["__main__"] = main_module

    exit_code = execute(path, main_module)
    shut_down(main_module, streams)

    if immediate_exit_code is not None:
        exit_code = immediate_exit_code
    return exit_code & EXIT_CODE_MASK


def open_standard_streams() -> list[io.TextIOWrapper]:
    """Gives `sys` new streams on the descriptors 0, 1 and 2, and returns those streams."""
    streams = {
        "stdin": open(0, encoding="utf-8", closefd=False),
        "stdout": open(1, "w", encoding="utf-8", closefd=False),
        "stderr": open(
            2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
        ),
    }
    for name, stream in streams.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    return list(streams.values())


def execute(path: str, main_module: ModuleType) -> int:
    """Executes the script's code in `main_module`, and returns its exit code."""
    global harness_depth
    harness_depth = stack_depth(sys._getframe())
    sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)

    try:
        exec(compiled_scripts[path], vars(main_module))
    except SystemExit as request:
        if request.code is None:
            return 0
        if isinstance(request.code, int):
            return request.code
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        # The script may have set a limit that is too low for printing a traceback.
        sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)
        print_traceback(error)
        return 1
    return 0


def stack_depth(frame: FrameType | None) -> int:
    """Returns the number of frames from `frame` down to the bottom of the stack."""
    return 0 if frame is None else 1 + stack_depth(frame.f_back)


def print_traceback(error: BaseException) -> None:
    """Prints an error's traceback without its first frame, which belongs to the harness."""
    harness_frame = error.__traceback__
    script_frames = harness_frame.tb_next if harness_frame else None
    traceback.print_exception(type(error), error, script_frames)


def shut_down(main_module: ModuleType, streams: list[io.TextIOWrapper]) -> None:
    """Does those steps of the interpreter's exit that can still produce output."""
    atexit._run_exitfuncs()
    flush_all([sys.stdout, sys.stderr, *streams])

    # Freeing a long chain of objects can overflow the browser's stack. So the script's objects are
    # freed only if it defines a `__del__` method, which would run at that moment.
    if any(is_class_with_finalizer(value) for value in vars(main_module).values()):
        vars(main_module).clear()

    # Files that the script has left open would be flushed when they were freed.
    flush_all([value for value in gc.get_objects() if isinstance(value, FILE_BASE_CLASS)])


def is_class_with_finalizer(value: object) -> bool:
    return isinstance(value, type) and "__del__" in vars(value)


def flush_all(streams: list[Any]) -> None:
    for stream in streams:
        try:
            stream.flush()
        except Exception:
            # The script has closed the stream, or has replaced it with an object of its own.
            pass


# Examining a run that has ended.


def loaded_standard_modules() -> str:
    """Returns the names of the standard modules that are loaded, with spaces between them."""
    names = [name for name in list(sys.modules) if name.split(".")[0] in sys.stdlib_module_names]
    return " ".join(names)


def find_unsupported_feature(stderr: str) -> str:
    """Returns the feature that the script failed for lack of, or an empty string if there is none.

    The judge gives no verdict on such a run, because the script may work on a real judge.
    """
    if match := MISSING_MODULE.search(stderr):
        return "" if is_misspelled_standard_module(match["name"]) else match["name"]
    if match := LACKING_FEATURE.search(stderr):
        return match["feature"]
    if match := CONCURRENCY_FRAME.search(stderr):
        return match["package"]
    if "/pyodide/webloop.py" in stderr:
        return "asyncio"
    if match := MISSING_SYSTEM_FUNCTION.search(stderr):
        return f"{match['module']}.{match['function']}"
    if match := UNSUPPORTED_SYSTEM_CALL.search(stderr):
        return f"a call to the system ({match['reason']})"
    if OVERFLOW_OF_32_BITS.search(stderr):
        return "64-bit Python"
    return ""


def is_misspelled_standard_module(name: str) -> bool:
    """Whether a module that was not found is the script's mistake, which fails on a judge too."""
    package, _, submodule = name.partition(".")
    if package in sys.stdlib_module_names:
        # The package was found but has no such submodule, as in `import collections.deque`.
        return submodule != "" and package in sys.modules
    if package == "deque":
        return True

    # The name may have the wrong case or the wrong number, as in `import Collection`.
    lower_case = package.lower()
    spellings = {lower_case, lower_case + "s", lower_case.removesuffix("s")}
    return not spellings.isdisjoint(sys.stdlib_module_names)
