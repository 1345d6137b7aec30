"""Calls the function of a solution on the JSON arguments on standard input, and saves its value."""

import json
import sys
import traceback
from types import ModuleType
from typing import Any, Callable

# What LeetCode imports unasked, both as modules and by their names.
USUAL = "string re collections heapq bisect copy math itertools functools operator sys builtins typing"


def load(path: str, name: str, is_leetcode: bool) -> Callable[..., Any]:
    module = sys.modules["solution"] = ModuleType("solution")
    scope = vars(module)
    if is_leetcode:
        sys.setrecursionlimit(550_000)
        for usual in USUAL.split():
            exec(f"from {usual} import *\nimport {usual}", scope)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), scope)
    function: Callable[..., Any] = eval(f"Solution().{name}" if is_leetcode else name, scope)
    return function


def main(path: str, site: str, name: str, value_file: str) -> None:
    arguments = [json.loads(line) for line in sys.stdin]
    try:
        value = load(path, name, site == "LeetCode")(*arguments)
    except Exception as error:
        own = error.__traceback__
        while own and own.tb_frame.f_code.co_filename != path:
            own = own.tb_next
        traceback.print_exception(type(error), error, own)
        sys.exit(1)
    with open(value_file, "w", encoding="utf-8") as file:
        print(repr(value), file=file)


main(*sys.argv[1:])
