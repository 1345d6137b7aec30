"""Calls the function of a solution, and saves the values that it returns.

Standard input has the function's arguments as JSON, one on each line. It may hold the arguments of
several calls. The calls are made in turn, each on a new Solution object, and each value is added to
a file as one line.

The arguments of this script are the solution's path, the site's name, the function's name, and the
file for the values.
"""

import json
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any, Dict, List

# LeetCode imports these modules into every solution, and also all the names in them. A name from a
# later module hides the same name from an earlier one.
LEETCODE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins typing"
)
LEETCODE_RECURSION_LIMIT = 550_000


def read_calls() -> List[List[Any]]:
    """Returns the arguments of each call.

    A call begins with its board, which is the only argument that is a list of lists or of strings.
    """
    calls: List[List[Any]] = []
    for line in sys.stdin:
        if line.startswith(("[[", '["')):
            calls.append([])
        calls[-1].append(json.loads(line))
    return calls


def import_as_leetcode_does(scope: Dict[str, Any], source: bytes) -> None:
    """Adds to `scope` the names that a solution on LeetCode can use without importing them."""
    for name in LEETCODE_MODULES.split():
        exec(f"from {name} import *\nimport {name}", scope)
    exec("import os", scope)
    if b"Sorted" in source:
        # If the package is missing and the solution needs it, the judge recognises the NameError.
        with suppress(ImportError):
            exec("from sortedcontainers import *", scope)


def load(path: str, is_leetcode: bool) -> Dict[str, Any]:
    """Runs the solution's file as a module, and returns the names that it defines."""
    with open(path, "rb") as file:
        source = file.read()
    module = ModuleType("solution")
    sys.modules["solution"] = module
    scope = vars(module)

    if is_leetcode:
        sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
        import_as_leetcode_does(scope, source)
    exec(compile(source, path, "exec"), scope)
    return scope


def save(value: Any, value_file: str) -> None:
    """Adds a returned value to the file. Booleans, strings and lists are written as JSON."""
    if isinstance(value, (bool, str, list, tuple)):
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=repr)
    else:
        text = repr(value)
    with open(value_file, "a", encoding="utf-8") as file:
        file.write(text + "\n")


def print_error(error: Exception, path: str) -> None:
    """Prints a traceback that begins in the solution's file, without the frames of this script."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def main(path: str, site: str, name: str, value_file: str) -> None:
    is_leetcode = site == "LeetCode"
    callee = f"Solution().{name}" if is_leetcode else name
    calls = read_calls()
    try:
        scope = load(path, is_leetcode)
        for arguments in calls:
            function = eval(callee, scope)
            save(function(*arguments), value_file)
    except Exception as error:
        print_error(error, path)
        sys.exit(1)


main(*sys.argv[1:])
