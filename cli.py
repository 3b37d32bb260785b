"""The `pencilsat` command: arguments in, a library call, output.

Exit status 1 means "no", and is also what Python gives for an exception that nobody catches. So
this module imports nothing of pencilsat until it is ready to catch whatever goes wrong.
"""

import os
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        from pencilsat.commands.dispatch import dispatch

        return dispatch(argv)
    except KeyboardInterrupt:
        message, status = "interrupted", 130
    except MemoryError:
        message, status = "memory ran out", 3
    except Exception as error:
        message, status = f"error: cannot start: {error!r}", 4
    try:  # noqa: SIM105 - an import could fail too
        os.write(2, f"pencilsat: {message}\n".encode(errors="replace"))
    except OSError:
        pass
    return status


if __name__ == "__main__":
    sys.exit(main())
