"""Asking an independent checker about a DRAT proof, in a child process that can be stopped."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..core.child import Child, cause_of_death
from ..core.files import read_text
from ..core.limits import Deadline
from ..errors import BackendError, missing_extra
from .certificate import FORMULA, PROOF


def check_proof(folder: Path, deadline: Deadline) -> tuple[str, str | None]:
    """The checker's name, and why it rejects the proof, if it does.

    A checker that fails has given no verdict, so that is an error and no rejection.
    """
    program = shutil.which("drat-trim")
    if not (program or find_spec("dratify")):
        raise missing_extra("checking a proof without drat-trim on the path", "dratify")
    name, files = "drat-trim" if program else "dratify", [folder / FORMULA, folder / PROOF]
    with Child.borrow(name) as child:
        if program:
            child.start(_ask_drat_trim, program, *(str(file.resolve()) for file in files))
        else:
            child.start(_ask_dratify, *files)
        try:
            objection: str | None = child.receive(deadline)
            child.receive()
        except BackendError as error:
            raise BackendError(f"{name} gave no verdict: {error}") from None
    return name, objection


def _ask_drat_trim(*command: str) -> Iterator[str | None]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    # Its exit status is unreliable, and its verdict may follow a carriage return.
    said = set(map(bytes.strip, done.stdout.splitlines())) if done.returncode >= 0 else set()
    if not said & {b"s VERIFIED", b"s NOT VERIFIED"}:
        raise BackendError(f"it {cause_of_death(done.returncode, done.stderr or done.stdout)}")
    yield f"drat-trim rejects {PROOF}" if b"s NOT VERIFIED" in said else None


def _ask_dratify(formula: Path, proof: Path) -> Iterator[str | None]:
    import dratify

    with suppress(ImportError):  # its maker's compiled checker, which not every platform has
        import cdclkit_native

        dratify.register_native(cdclkit_native)
    clauses = dratify.parse_dimacs(read_text(formula, limit=None))
    try:
        outcome = dratify.check_proof(clauses, read_text(proof, limit=None))
    except ValueError as error:  # its way to refuse a malformed proof
        yield f"dratify cannot read {PROOF}: {error}"
    else:
        yield None if outcome.ok else f"dratify rejects {PROOF}: {outcome.reason}"
