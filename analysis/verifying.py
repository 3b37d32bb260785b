"""Checking a certificate, with no SAT search."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..core.files import PathLike, read_text
from ..core.limits import Deadline
from ..encoder.constraints import Connected
from ..errors import plural
from ..solvers.results import summary_of
from ..views.svg import sheet
from .certificate import FORMULA, PROOF, Certificate
from .proofcheck import check_proof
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

    rules = certificate.rules(deadline)
    formula = certificate.formula(rules)
    if read_text(folder / FORMULA, limit=None) != formula:
        raise _Rejected(f"{FORMULA} is not the formula of this puzzle, its cuts and its solutions")
    yield f"{FORMULA} is the formula rebuilt from the puzzle"

    if certificate.cuts:
        regions = [c for c in rules.model.constraints if isinstance(c, Connected)]
        checker = CutChecker(rules.clauses, regions, puzzle.height, puzzle.width)
        for number, cut in enumerate(certificate.cuts, 1):
            deadline.check()
            if not checker.is_sound(cut):
                raise _Rejected(f"cut {number} does not follow from connectivity")
    yield f"{plural(len(certificate.cuts), 'cut')}, all sound"

    if "0" not in map(str.strip, certificate.proof.split("\n")):
        raise _Rejected(f"{PROOF} does not reach the empty clause")
    checker_name, objection = check_proof(folder, deadline)
    if objection:
        raise _Rejected(objection)
    yield f"{checker_name} accepts {PROOF}"
