"""Runs a script in a thread with a large stack, so that it can recurse deeply.

This is for systems on which the stack of the main thread cannot be enlarged. The arguments are the
size of the stack in bytes, the script, and the script's own arguments.
"""

import os
import sys
import threading
import traceback
from types import ModuleType
from typing import List


def run(exit_requests: List[SystemExit]) -> None:
    """Runs the script as the module __main__.

    A thread cannot end the process by raising SystemExit. So if the script exits or fails, the
    exception is added to `exit_requests`, for the main thread to raise.
    """
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    module = ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module

    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        exec(code, vars(module))
    except SystemExit as request:
        exit_requests.append(request)
    except BaseException as error:
        # The first frame is this function, which the user should not see.
        script_frames = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, script_frames)
        exit_requests.append(SystemExit(1))


def main() -> None:
    threading.stack_size(int(sys.argv[1]))
    del sys.argv[:2]

    exit_requests: List[SystemExit] = []
    thread = threading.Thread(target=run, args=(exit_requests,))
    thread.start()
    thread.join()
    if exit_requests:
        raise exit_requests[0]


# The script will replace this module as __main__. A second name keeps this module's globals alive.
sys.modules["talchul_deep"] = sys.modules["__main__"]
main()
