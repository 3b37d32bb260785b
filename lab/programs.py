"""Telling which version of an outside solver ran."""

import hashlib
import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from tempfile import TemporaryFile

_PATIENCE = 2  # seconds


def program_version(command: Sequence[str]) -> str:
    """Return what a program says to `--version`, and a hash of its file, as not all say anything.

    A script that follows its interpreter in the command counts as part of the program.
    """
    files = [command[0], *takewhile(os.path.isfile, command[1:])]
    said = digest = ""
    with suppress(OSError, subprocess.SubprocessError), TemporaryFile() as output:
        subprocess.run(
            [*files, "--version"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE,
            check=True,
        )
        output.seek(0)
        lines = output.read(2000).decode(errors="replace").splitlines()
        said = next((line.strip()[:100] for line in lines if re.search(r"\d\.\d|20\d\d", line)), "")
    with suppress(OSError), open(files[-1], "rb") as program:
        digest = f"(SHA-256 {hashlib.file_digest(program, 'sha256').hexdigest()[:12]})"
    return f"{said} {digest}".strip()
