"""The `talchul` command."""

import os
import signal
import sys

from talchul import _core


def main() -> None:
    # Python catches SIGINT and ignores SIGXFSZ, but the native program does neither.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # If no other Python is on the path, the judge runs programs with this one.
    folders = [os.environ.get("PATH", os.defpath), os.path.dirname(sys.executable)]
    os.environ["PATH"] = os.pathsep.join(folders)
    sys.exit(_core.main(["talchul", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
