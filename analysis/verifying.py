"""Checking a certificate, with no SAT search."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..core.child import cause_of_death
from ..core.files import PathLike, read_text
from ..encoder.constraints import Connected
from ..encoder.encoders import build_model
from ..errors import BackendError, missing_extra, plural, unexpected
from ..solvers.results import summary_of
from ..views.svg import sheet
from .certificate import ENCODING, FORMULA, PROOF, Certificate
from .soundness import CutChecker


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
        return "\n".join([*(f"ok: {check}" for check in self.passed), outcome])

    def _repr_svg_(self) -> str:
        claim = self.certificate.claim()
        return sheet([(str(self), claim.pictures() if self.ok else [claim.puzzle.picture()])])


class _Rejected(Exception):
    """A check failed."""


def verify(folder: PathLike) -> Verdict:
    """Check the certificate in a folder. One that cannot even be read raises `InputError`."""
    certificate = Certificate.read(folder)
    passed: list[str] = []
    try:
        passed.extend(_checks(certificate, Path(folder)))
    except _Rejected as rejection:
        return Verdict(certificate, tuple(passed), str(rejection))
    return Verdict(certificate, tuple(passed))


def _checks(certificate: Certificate, folder: Path) -> Iterator[str]:
    puzzle, solutions = certificate.puzzle, certificate.solutions
    for number, rows in enumerate(solutions, 1):
        if broken := puzzle.check(rows):
            raise _Rejected(f"solution {number} breaks a rule: {broken[0]}")
    if len(set(solutions)) < len(solutions):
        raise _Rejected("a solution is listed twice")
    yield f"{plural(len(solutions), 'solution')}, all different and within the rules"

    rules = certificate.rules()
    formula = certificate.formula(rules)
    if read_text(folder / FORMULA, limit=None) != formula:
        raise _Rejected(f"{FORMULA} is not the formula of this puzzle, its cuts and its solutions")
    yield f"{FORMULA} is the formula rebuilt from the puzzle"

    if certificate.cuts:
        regions = [c for c in build_model(puzzle, ENCODING).constraints if isinstance(c, Connected)]
        checker = CutChecker(rules.clauses, regions, puzzle.height, puzzle.width)
        for number, cut in enumerate(certificate.cuts, 1):
            if not checker.is_sound(cut):
                raise _Rejected(f"cut {number} does not follow from connectivity")
    yield f"{plural(len(certificate.cuts), 'cut')}, all sound"

    if "0" not in map(str.strip, certificate.proof.split("\n")):
        raise _Rejected(f"{PROOF} does not reach the empty clause")
    yield f"{_check_proof(folder, formula, certificate.proof)} accepts {PROOF}"


def _check_proof(folder: Path, formula: str, proof: str) -> str:
    """The name of the independent checker that accepted the proof.

    A checker that fails has given no verdict, so that is an error and no rejection.
    """
    if program := shutil.which("drat-trim"):
        _ask_drat_trim(program, folder)
        return "drat-trim"
    _ask_dratify(formula, proof)
    return "dratify"


def _ask_drat_trim(program: str, folder: Path) -> None:
    command = [program, *(str((folder / name).resolve()) for name in (FORMULA, PROOF))]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise BackendError(f"drat-trim cannot be started: {error.strerror}") from None
    # Its exit status is unreliable, and its verdict may follow a carriage return.
    said = set(map(bytes.strip, done.stdout.splitlines())) if done.returncode >= 0 else set()
    if b"s NOT VERIFIED" in said:
        raise _Rejected(f"drat-trim rejects {PROOF}")
    if b"s VERIFIED" not in said:
        ending = cause_of_death(done.returncode, done.stderr or done.stdout)
        raise BackendError(f"drat-trim gave no verdict and {ending}")


def _ask_dratify(formula: str, proof: str) -> None:
    try:
        import dratify
    except ImportError:
        raise missing_extra("checking a proof without drat-trim on the path", "dratify") from None
    try:
        outcome = dratify.check_proof(dratify.parse_dimacs(formula), proof)
    except ValueError as error:  # its way to refuse a malformed proof
        raise _Rejected(f"dratify cannot read {PROOF}: {error}") from None
    except MemoryError:
        raise
    except Exception as error:
        raise BackendError(f"dratify gave no verdict: {unexpected(error)}") from None
    if not outcome.ok:
        raise _Rejected(f"dratify rejects {PROOF}: {outcome.reason}")
