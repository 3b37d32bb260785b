"""Checking the claim of a certificate in full. Nothing that it says about itself is trusted.

Its formula is rebuilt from the puzzle, and then no search is needed. But another release, or a
plug-in's next version, may have encoded the puzzle otherwise. Then the stored formula shows
nothing, so the claim is proved afresh, and that proof is put through the same checks.
"""

import re
import shutil
import subprocess
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.files import PathLike
from ..core.geometry import Rows
from ..core.guard import call_within, guarded
from ..core.limits import Deadline, check_timeout
from ..core.process.child import Child, describe_exit
from ..encoder.constraints import Region
from ..errors import BackendError, PencilsatError, missing_extra, plural
from ..solvers.parallel.loading import preload
from ..solvers.results import summary_of
from ..views.svg import sheet
from .certificate import FORMULA, PROOF, Certificate, read_part
from .cut_checker import CutChecker
from .encode.formula import Formula
from .prove import certify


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


class _Rejected(PencilsatError):
    """A check failed."""


def verify(
    folder: PathLike, timeout: float | None = None, progress: Callable[[str], object] | None = None
) -> Verdict:
    """Check the certificate in a folder. One that cannot even be read raises `InputError`.

    At the time limit it raises `TimeoutError`. `progress` is called with each check that passes.
    """
    check_timeout(timeout)
    deadline, passed = Deadline(timeout), list[str]()
    certificate = call_within(timeout, None, partial(Certificate.read, folder))
    checks = _checks(certificate, Path(folder))
    try:
        with closing(guarded(checks, deadline.remaining(), certificate.puzzle)) as passing:
            for check in passing:
                passed.append(check)
                if progress:
                    progress(check)
    except _Rejected as rejection:
        return Verdict(certificate, tuple(passed), str(rejection))
    return Verdict(certificate, tuple(passed))


def _checks(certificate: Certificate, folder: Path) -> Generator[str, None, None]:
    puzzle, solutions = certificate.puzzle, certificate.solutions
    for number, rows in enumerate(solutions, 1):
        if broken := puzzle.check(rows):
            raise _Rejected(f"solution {number} breaks a rule: {broken[0]}")
    if len(set(solutions)) < len(solutions):
        raise _Rejected("a solution is listed twice")
    yield f"{plural(len(solutions), 'solution')}, all different and within the rules"

    rules = certificate.rules()
    if certificate.dimacs == certificate.formula(rules):
        yield f"{FORMULA} is the formula rebuilt from the puzzle"
        yield from _check_refutation(certificate, rules, folder, PROOF)
    elif certificate.was_altered(folder):
        raise _Rejected(f"{FORMULA} is not the formula of this puzzle, its cuts and its solutions")
    else:
        yield from _check_afresh(certificate, rules)


def _check_afresh(stored: Certificate, rules: Formula) -> Iterator[str]:
    stated = set(stored.solutions)

    def refuse_unstated(rows: Rows) -> None:
        if rows not in stated:
            raise _Rejected(f"the puzzle has a solution that is not listed: {'/'.join(rows)}")

    # What is checked below is the stated claim, whatever the search has found.
    fresh = replace(certify(stored.puzzle, refuse_unstated), solutions=tuple(sorted(stated)))
    yield f"{FORMULA} cannot be rebuilt by this release, so the claim was proved afresh"
    with TemporaryDirectory() as folder:
        Path(folder, FORMULA).write_bytes(fresh.formula(rules).encode())
        Path(folder, PROOF).write_bytes(fresh.proof.encode())
        try:
            yield from _check_refutation(fresh, rules, Path(folder), "the fresh proof")
        except _Rejected as rejection:  # that says nothing against the certificate
            raise BackendError(f"the fresh proof is at fault: {rejection}") from None


def _check_refutation(
    certificate: Certificate, rules: Formula, folder: Path, proof_name: str
) -> Iterator[str]:
    """Check the cuts, and that the proof in the folder refutes the formula there."""
    if certificate.cuts:
        model = rules.model
        regions = [model.graph_of(x) for x in model.constraints if isinstance(x, Region)]
        checker = CutChecker(rules.clauses, regions)
        for number, cut in enumerate(certificate.cuts, 1):
            if not checker.is_sound(cut):
                raise _Rejected(f"cut {number} does not follow from connectivity")
    yield f"{plural(len(certificate.cuts), 'cut')}, all sound"

    if not re.search(r"^[^\S\n]*+0[^\S\n]*+$", certificate.proof, re.MULTILINE):
        raise _Rejected(f"{PROOF} does not reach the empty clause")
    checker_name, objection = check_proof(folder)
    if objection:
        raise _Rejected(objection)
    yield f"{checker_name} accepts {proof_name}"


# ---- Asking an independent checker about a DRAT proof, in a child process that can be stopped.


def check_proof(folder: Path) -> tuple[str, str | None]:
    """The checker's name, and why it rejects the proof, if it does.

    A checker that fails has given no verdict, so that is an error and no rejection.
    """
    program = shutil.which("drat-trim")
    if not (program or find_spec("dratify")):
        raise missing_extra("checking a proof without drat-trim on the path", "dratify")
    name, files = "drat-trim" if program else "dratify", [folder / FORMULA, folder / PROOF]
    preload(name, import_module, __name__ if program else "dratify")
    with Child.borrow(name) as child:
        if program:
            child.start(_ask_drat_trim, program, *(str(file.resolve()) for file in files))
        else:
            child.start(_ask_dratify, *files)
        try:
            objection: str | None = child.receive()
            child.receive()
        except BackendError as error:
            raise BackendError(f"{name} gave no verdict: {error}") from None
    return name, objection


def _ask_drat_trim(*command: str) -> Iterator[str | None]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    # Its exit status is unreliable, and its verdict may follow a carriage return.
    said = set(map(bytes.strip, done.stdout.splitlines())) if done.returncode >= 0 else set()
    if not said & {b"s VERIFIED", b"s NOT VERIFIED"}:
        raise BackendError(f"it {describe_exit(done.returncode, done.stderr or done.stdout)}")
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
