"""Calls the function of a solution on the JSON arguments on standard input, and saves its values.

The input may hold the arguments of several calls. They are made in turn, each on a new Solution
object, and each value is added to the file as a line of its own.
"""

import json
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any, Dict, List

# What LeetCode imports unasked, both as modules and by their names. Later names hide earlier ones.
UNASKED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins typing"
)


def read_calls() -> List[List[Any]]:
    """The arguments of each call. They begin with its board, which is the only list of rows."""
    calls: List[List[Any]] = []
    for line in sys.stdin:
        if line.startswith(("[[", '["')):
            calls.append([])
        calls[-1].append(json.loads(line))
    return calls


def import_as_leetcode_does(scope: Dict[str, Any], source: bytes) -> None:
    for name in UNASKED.split():
        exec(f"from {name} import *\nimport {name}", scope)
    exec("import os", scope)
    if b"Sorted" in source:
        # If the package is missing and the solution needs it, the judge sees the NameError.
        with suppress(ImportError):
            exec("from sortedcontainers import *", scope)


def load(path: str, is_leetcode: bool) -> Dict[str, Any]:
    """Runs the file, and gives the names that it defines."""
    with open(path, "rb") as file:
        source = file.read()
    module = sys.modules["solution"] = ModuleType("solution")
    scope = vars(module)
    if is_leetcode:
        sys.setrecursionlimit(550_000)
        import_as_leetcode_does(scope, source)
    exec(compile(source, path, "exec"), scope)
    return scope


def save(value: Any, value_file: str) -> None:
    text = json.dumps(value) if isinstance(value, bool) else repr(value)
    with open(value_file, "a", encoding="utf-8") as file:
        file.write(text + "\n")


def main(path: str, site: str, name: str, value_file: str) -> None:
    is_leetcode = site == "LeetCode"
    calls = read_calls()
    try:
        scope = load(path, is_leetcode)
        for arguments in calls:
            function = eval(f"Solution().{name}" if is_leetcode else name, scope)
            save(function(*arguments), value_file)
    except Exception as error:
        own = error.__traceback__
        while own and own.tb_frame.f_code.co_filename != path:
            own = own.tb_next
        traceback.print_exception(type(error), error, own)
        sys.exit(1)


main(*sys.argv[1:])
