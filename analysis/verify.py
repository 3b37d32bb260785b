"""Checking a certificate, with no SAT search."""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from ..core.files import PathLike
from ..core.limits import Deadline
from ..core.process.child import Child, cause_of_death
from ..encoder.constraints import Region
from ..errors import BackendError, missing_extra, plural
from ..solvers.parallel.loading import preload
from ..solvers.results import summary_of
from ..views.svg import sheet
from .certificate import FORMULA, PROOF, Certificate, read_part
from .cut_checker import CutChecker


@dataclass(frozen=True)
class Verdict:
    """The checks that a certificate `passed`, and the `failure` that ended them, if any."""

    certificate: Certificate = field(repr=False)
    passed: tuple[str, ...]
    failure: str | None = None

    @property
    def ok(self) -> bool:
        """Whether the certificate is verified."""
        return self.failure is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        claim = summary_of(len(self.certificate.solutions), None)
        outcome = f"VERIFIED: {claim}" if self.ok else f"REJECTED: {self.failure}"
        if self.ok and self.certificate.earlier_revision:
            outcome = f"VERIFIED against the stored formula, which was NOT REBUILT: {claim}"
            outcome += "\nThe kind's encoding has moved on. Prove the puzzle anew for a full check."
        return "\n".join([*(f"ok: {check}" for check in self.passed), outcome])

    def _repr_svg_(self) -> str:
        claim = self.certificate.claim()
        return sheet([(str(self), claim.pictures() if self.ok else [claim.puzzle.picture()])])


class _Rejected(Exception):
    """A check failed."""


def verify(
    folder: PathLike, timeout: float | None = None, progress: Callable[[str], object] | None = None
) -> Verdict:
    """Check the certificate in a folder. One that cannot even be read raises `InputError`.

    At the time limit it raises `TimeoutError`. `progress` is called with each check that passes.
    """
    deadline = Deadline(timeout)
    certificate = Certificate.read(folder)
    passed: list[str] = []
    try:
        for check in _checks(certificate, Path(folder), deadline):
            passed.append(check)
            if progress:
                progress(check)
    except _Rejected as rejection:
        return Verdict(certificate, tuple(passed), str(rejection))
    return Verdict(certificate, tuple(passed))


def _checks(certificate: Certificate, folder: Path, deadline: Deadline) -> Iterator[str]:
    puzzle, solutions = certificate.puzzle, certificate.solutions
    for number, rows in enumerate(solutions, 1):
        deadline.check()
        if broken := puzzle.check(rows):
            raise _Rejected(f"solution {number} breaks a rule: {broken[0]}")
    if len(set(solutions)) < len(solutions):
        raise _Rejected("a solution is listed twice")
    yield f"{plural(len(solutions), 'solution')}, all different and within the rules"

    text = read_part(folder / FORMULA)
    if not certificate.earlier_revision:
        yield from _rebuilding(certificate, text, deadline)
    elif text.startswith(certificate.opening()) and text.endswith(certificate.closing()):
        yield f"{FORMULA} names this puzzle, and excludes these solutions"
    else:
        raise _Rejected(f"{FORMULA} is not about this puzzle and its solutions")

    if not re.search(r"^[^\S\n]*+0[^\S\n]*+$", certificate.proof, re.MULTILINE):
        raise _Rejected(f"{PROOF} does not reach the empty clause")
    checker_name, objection = check_proof(folder, deadline)
    if objection:
        raise _Rejected(objection)
    yield f"{checker_name} accepts {PROOF}"


def _rebuilding(certificate: Certificate, text: str, deadline: Deadline) -> Iterator[str]:
    rules = certificate.rules(deadline)
    if text != certificate.formula(rules):
        raise _Rejected(f"{FORMULA} is not the formula of this puzzle, its cuts and its solutions")
    yield f"{FORMULA} is the formula rebuilt from the puzzle"

    if certificate.cuts:
        regions = [
            rules.model.graph_of(x) for x in rules.model.constraints if isinstance(x, Region)
        ]
        checker = CutChecker(rules.clauses, regions)
        for number, cut in enumerate(certificate.cuts, 1):
            deadline.check()
            if not checker.is_sound(cut):
                raise _Rejected(f"cut {number} does not follow from connectivity")
    yield f"{plural(len(certificate.cuts), 'cut')}, all sound"


# ---- Asking an independent checker about a DRAT proof, in a child process that can be stopped.


def check_proof(folder: Path, deadline: Deadline) -> tuple[str, str | None]:
    """The checker's name, and why it rejects the proof, if it does.

    A checker that fails has given no verdict, so that is an error and no rejection.
    """
    program = shutil.which("drat-trim")
    if not (program or find_spec("dratify")):
        raise missing_extra("checking a proof without drat-trim on the path", "dratify")
    name, files = "drat-trim" if program else "dratify", [folder / FORMULA, folder / PROOF]
    preload(name, deadline, import_module, __name__ if program else "dratify")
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
    clauses = dratify.parse_dimacs(read_part(formula))
    try:
        outcome = dratify.check_proof(clauses, read_part(proof))
    except ValueError as error:  # its way to refuse a malformed proof
        yield f"dratify cannot read {PROOF}: {error}"
    else:
        yield None if outcome.ok else f"dratify rejects {PROOF}: {outcome.reason}"
