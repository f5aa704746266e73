"""The `thence` command, which is the program itself inside the module."""

import os
import signal
import sys

from thence import _native, install_reader


def main() -> int:
    # Python's own handlers would delay these signals until the native code returned.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    if sys.argv[1:] != ["install-reader"]:
        return _native.run_program([os.fsencode(word) for word in sys.argv[1:]])
    try:
        print(f"The reader is installed as {install_reader()}.")
    except OSError as error:
        print(f"thence: error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
