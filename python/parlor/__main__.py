"""The `parlor` command."""

import signal
import sys
from contextlib import nullcontext

from ._check import checking
from ._files import Importer
from ._parlor import run_command


def main() -> int:
    # Python's handler would only take note of Ctrl-C, for a time when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a game or an agent prints must not get into the command's own output, such as JSON.
    sys.stdout = sys.stderr
    with checking() if sys.argv[1:2] in (["check-game"], ["playtest"]) else nullcontext():
        return run_command(["parlor", *sys.argv[1:]], Importer())


if __name__ == "__main__":
    sys.exit(main())
