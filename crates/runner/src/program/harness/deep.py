"""Runs a script in a thread with a large stack, where the system will not give the first thread one.

The arguments are the size of the stack in bytes, the script, and the script's own arguments.
"""

import os
import sys
import threading
import traceback
from types import ModuleType
from typing import List


def run(exits: List[SystemExit]) -> None:
    """Does what the interpreter does around a script, and adds to `exits` how it asks to end."""
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        exec(code, vars(module))
    except SystemExit as request:
        exits.append(request)
    except BaseException as error:
        own = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, own)
        exits.append(SystemExit(1))


def main() -> None:
    threading.stack_size(int(sys.argv[1]))
    del sys.argv[:2]
    exits: List[SystemExit] = []
    thread = threading.Thread(target=run, args=(exits,))
    thread.start()
    thread.join()
    if exits:
        raise exits[0]


# The script takes the place of this module, whose globals must live on.
sys.modules["talchul_deep"] = sys.modules["__main__"]
main()
