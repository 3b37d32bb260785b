"""A certificate that a puzzle has exactly these solutions, and the files that hold it."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..core import validate
from ..core.files import PathLike, read_text
from ..core.geometry import Rows
from ..core.limits import MAX_FILE_BYTES
from ..core.output import Drafts, Output, Replaces
from ..core.puzzle import Puzzle, Solution
from ..encoder.answer import Answer
from ..encoder.constraints import Clause
from ..encoder.export.dimacs import clause_lines
from ..encoder.lower.lowering import Encoding
from ..errors import InputError
from ..kind.registry import from_dict
from ..solvers.results import Result, Stats
from ..version import VERSION
from .encode.formula import Formula, compile_formula

CERTIFICATE_VERSION = 1
#: It may change between releases. `verify` proves the claim afresh where it gives other clauses.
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

    def rules(self) -> Formula:
        """The formula's first part: all rules but connectivity."""
        return compile_formula(self.puzzle, ENCODING)

    @cached_property
    def dimacs(self) -> str:
        """The text of `formula.cnf`: as it was read, or else as it is built today."""
        return self.formula(self.rules())

    def formula(self, rules: Formula) -> str:
        """The DIMACS text of the rules, the cuts, and a clause against each solution."""
        answer = Answer(self.puzzle.answer_layout)
        parts = {
            "the rules": [clause for block in rules.blocks for clause in block.clauses],
            "connectivity cuts": self.cuts,
            "the solutions": [answer.other_than(answer.layout.grid(x)) for x in self.solutions],
        }
        clues = json.dumps(self.puzzle.to_dict(bare=True), sort_keys=True)
        size = sum(map(len, parts.values()))
        body = "".join(f"c {name}\n{clause_lines(clauses)}" for name, clauses in parts.items())
        return f"c puzzle with SHA-256 {_digest(clues)}\np cnf {rules.variables} {size}\n{body}"

    def write(self, folder: PathLike) -> None:
        """Write all five files or none. Only those of an unchanged certificate are replaced."""
        outputs = outputs_in(folder)
        puzzle = json.dumps(self.puzzle.replace(expect=None).to_dict()) + "\n"
        manifest = {
            "certificate": CERTIFICATE_VERSION,
            "pencilsat": VERSION,
            "encoding": ENCODING._asdict(),
            "checksum": self._checksum(puzzle),
            "cuts": self.cuts,
        }
        lists = (json.dumps(each) + "\n" for each in (self.solutions, manifest))
        with Drafts() as drafts:
            for output, text in zip(outputs, [self.dimacs, self.proof, puzzle, *lists]):
                with drafts.open(output) as stream:
                    stream.write(text)

    def _checksum(self, puzzle: str) -> str:
        """A hash of the formula and of what it was built from. `puzzle` is the file's text."""
        return _digest(json.dumps([puzzle, self.solutions, self.cuts]) + self.dimacs)

    @classmethod
    def read(cls, folder: PathLike) -> Certificate:
        """The certificate in a folder. Nothing in it has been verified yet."""
        source = MANIFEST
        try:
            manifest = _json(folder, source)
            if not isinstance(manifest, dict) or manifest.get("certificate") != CERTIFICATE_VERSION:
                raise InputError(f"expected a certificate of version {CERTIFICATE_VERSION}")
            listed = validate.sequence(manifest.get("cuts"), "cuts")
            cuts = tuple(validate.numbers(cut, "a cut", least=-(10**9)) for cut in listed)
            source = PUZZLE
            puzzle = from_dict(_json(folder, source))
            source = SOLUTIONS
            listed = validate.sequence(_json(folder, source), "the solutions")
            solutions = tuple(puzzle.valid_rows(rows, "a solution") for rows in listed)
        except InputError as error:
            raise error.at(source=str(Path(folder, source))) from None
        certificate = cls(puzzle, solutions, cuts, read_part(Path(folder, PROOF)))
        vars(certificate)["dimacs"] = read_part(Path(folder, FORMULA))
        return certificate

    def was_altered(self, folder: PathLike) -> bool:
        """Whether the files that it was read from differ from their checksum, if they have one."""
        stated = _json(folder, MANIFEST).get("checksum")
        return stated not in (None, self._checksum(read_part(Path(folder, PUZZLE))))

    def claim(self) -> Result:
        """What the certificate says, in the form of a result."""
        solutions = tuple(Solution(self.puzzle, rows) for rows in self.solutions)
        return Result(self.puzzle, solutions, None, Stats())

    def _repr_svg_(self) -> str:
        return self.claim().svg()


def read_part(path: Path) -> str:
    """One of the files. A proof may be of any length, so only unpacking has a limit."""
    return read_text(path, max(MAX_FILE_BYTES, path.stat().st_size if os.path.isfile(path) else 0))


def outputs_in(folder: PathLike) -> list[Output]:
    """The places for a certificate's `FILES`. It raises if anything else is in the way."""
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError("this is no folder", source=str(folder))
    return [Output.in_folder(folder, name, "prove", Replaces.OWN) for name in FILES]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _json(folder: PathLike, name: str) -> Any:
    text = read_part(Path(folder, name))
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("invalid JSON", getattr(error, "lineno", None)) from None
