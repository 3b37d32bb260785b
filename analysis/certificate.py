"""A certificate that a puzzle has exactly these solutions, and the files that hold it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core import validate
from ..core.files import Drafts, PathLike, check_writable, read_text, write_errors
from ..core.geometry import Rows
from ..core.kinds import from_dict
from ..core.limits import MAX_FILE_BYTES, NEVER, Deadline
from ..core.puzzle import Puzzle, Solution
from ..encoder.answer import Answer
from ..encoder.constraints import Clause
from ..encoder.export.dimacs import clause_lines
from ..encoder.export.formula import Formula, compile_formula
from ..encoder.lower.lowering import Encoding
from ..errors import InputError, quoted
from ..solvers.results import Result, Stats
from ..version import VERSION

CERTIFICATE_VERSION = 1
# Stored certificates are rebuilt clause for clause. A change to the clauses that `ENCODING` gives
# needs a new version here, and the old clauses must stay available under the old one.
ENCODING_VERSION = 1
ENCODING = Encoding("totalizer2", "lazy", "order", redundant=(), presolve=False)

FORMULA, PROOF, PUZZLE, SOLUTIONS = "formula.cnf", "proof.drat", "puzzle.json", "solutions.json"
MANIFEST = "certificate.json"
FILES = (FORMULA, PROOF, PUZZLE, SOLUTIONS, MANIFEST)


@dataclass(frozen=True)
class Certificate:
    """`proof` refutes the puzzle's rules together with the `cuts` and "none of the `solutions`"."""

    puzzle: Puzzle
    solutions: tuple[Rows, ...]
    cuts: tuple[Clause, ...] = field(repr=False)
    proof: str = field(repr=False)
    #: That of the kind's encoding, if it was made under an earlier one than today's.
    earlier_revision: tuple[int, ...] | None = None

    def rules(self, deadline: Deadline = NEVER) -> Formula:
        """The formula's first part: all rules but connectivity."""
        return compile_formula(self.puzzle, ENCODING, deadline)

    def formula(self, rules: Formula) -> str:
        """The text of `formula.cnf`."""
        stated = [clause for block in rules.blocks for clause in block.clauses]
        parts = {"the rules": stated, "connectivity cuts": self.cuts}
        size = sum(map(len, parts.values())) + len(self.solutions)
        middle = "".join(f"c {name}\n{clause_lines(clauses)}" for name, clauses in parts.items())
        return f"{self.opening()}p cnf {rules.variables} {size}\n{middle}{self.closing()}"

    def opening(self) -> str:
        """The formula's first line, which names the puzzle."""
        clues = json.dumps(self.puzzle.to_dict(bare=True), sort_keys=True)
        return f"c puzzle with SHA-256 {hashlib.sha256(clues.encode()).hexdigest()}\n"

    def closing(self) -> str:
        """The formula's last part, which no encoding changes: "none of the solutions"."""
        answer = Answer.of(self.puzzle)
        blocked = (answer.other_than(answer.layout.grid(rows)) for rows in self.solutions)
        return f"c the solutions\n{clause_lines(blocked)}"

    def write(self, folder: PathLike) -> None:
        """Write all five files or none. Only an earlier certificate's are ever replaced."""
        manifest = {
            "certificate": CERTIFICATE_VERSION,
            "pencilsat": VERSION,
            "encoding": _encoding_record(),
            "cuts": self.cuts,
        }
        if self.earlier_revision:
            raise InputError("the kind's encoding has moved on since; prove the puzzle anew")
        if self.puzzle.encoding_revision:
            manifest["revision"] = self.puzzle.encoding_revision
        values = (self.puzzle.replace(expect=None).to_dict(), self.solutions, manifest)
        texts = [self.formula(self.rules()), self.proof, *(json.dumps(v) + "\n" for v in values)]
        check_room(folder)
        with write_errors(folder), _made_unless_it_fails(Path(folder)), Drafts() as drafts:
            for name, text in zip(FILES, texts):
                with drafts.open(Path(folder, name)) as stream:
                    stream.write(text)

    @classmethod
    def read(cls, folder: PathLike) -> Certificate:
        """The certificate in a folder. Nothing in it has been verified yet."""
        source = MANIFEST
        try:
            manifest = _json(folder, source)
            if not isinstance(manifest, dict) or manifest.get("certificate") != CERTIFICATE_VERSION:
                raise InputError(f"expected a certificate of version {CERTIFICATE_VERSION}")
            if manifest.get("encoding") != _encoding_record():
                raise InputError(f"unknown encoding {quoted(manifest.get('encoding'), 200)}")
            listed = validate.sequence(manifest.get("cuts"), "cuts")
            cuts = tuple(validate.numbers(cut, "a cut", least=-(10**9)) for cut in listed)
            puzzle = from_dict(_json(folder, source := PUZZLE))
            listed = validate.sequence(_json(folder, source := SOLUTIONS), "the solutions")
            solutions = tuple(puzzle.valid_rows(rows, "a solution") for rows in listed)
            source = MANIFEST
            revision = _earlier(manifest.get("revision", ()), puzzle.encoding_revision)
        except InputError as error:
            raise error.at(source=str(Path(folder, source))) from None
        return cls(puzzle, solutions, cuts, read_part(Path(folder, PROOF)), revision)

    def claim(self) -> Result:
        """What the certificate says, in the form of a result."""
        solutions = tuple(Solution(self.puzzle, rows) for rows in self.solutions)
        return Result(self.puzzle, solutions, None, Stats())

    def _repr_svg_(self) -> str:
        return self.claim().svg()


def read_part(path: Path) -> str:
    """One of the files. A proof may be of any length, so only unpacking has a limit."""
    return read_text(path, max(MAX_FILE_BYTES, path.stat().st_size if os.path.isfile(path) else 0))


def check_room(folder: PathLike) -> None:
    """Refuse a folder in which a certificate would replace what is read-only or belongs to none."""
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError("this is no folder", source=str(folder))
    is_certificate = _has_manifest(folder)
    for path in (Path(folder, name) for name in FILES):
        if os.path.lexists(path) and not is_certificate:
            raise InputError("this file is in the way; choose another folder", source=str(path))
        check_writable(path)


def _has_manifest(folder: PathLike) -> bool:
    try:
        manifest = _json(folder, MANIFEST) if Path(folder, MANIFEST).is_file() else None
    except InputError:
        return False
    return isinstance(manifest, dict) and {"certificate", "encoding", "cuts"} <= manifest.keys()


@contextmanager
def _made_unless_it_fails(folder: Path) -> Iterator[None]:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        with suppress(OSError):
            for each in missing:
                each.rmdir()
        raise


def _earlier(stated: object, current: tuple[int, ...]) -> tuple[int, ...] | None:
    """The stated revision of the kind's encoding, unless it is the current one."""
    revision = validate.numbers(stated, "revision", least=1)
    if len(revision) != len(current) or any(a > b for a, b in zip(revision, current)):
        raise InputError(f"unknown revision {quoted(list(revision))} of the kind's encoding")
    return None if revision == current else revision


def _encoding_record() -> dict[str, Any]:
    return {"version": ENCODING_VERSION, **ENCODING._asdict(), "redundant": []}


def _json(folder: PathLike, name: str) -> Any:
    text = read_part(Path(folder, name))
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("invalid JSON", getattr(error, "lineno", None)) from None
