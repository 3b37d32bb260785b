"""A puzzle as a CNF formula, and the formula as a DIMACS file that carries its puzzle."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Unpack

from ...core.files import PathLike, whole_file
from ...core.limits import NEVER, Deadline
from ...core.puzzle import Puzzle
from ...errors import OptionError
from ..answer import Answer
from ..constraints import Clause, Clauses
from ..encoders import build_model, encoder_for
from ..lower.lowering import Encoding, Lowering
from ..options import ENCODING_OPTIONS, EncodingOptions, check_names, choose_encoding

FORMAT_LINE = "c pencilsat dimacs 1"
PUZZLE_LINE = "c puzzle "
RELAXATION_LINE = "c RELAXATION: connectivity is left out, so some models are not solutions"
_LINE_LENGTH = 120


@dataclass(frozen=True)
class Formula:
    """Clauses in named `blocks`. If it is `complete`, its models are exactly the solutions."""

    puzzle: Puzzle = field(repr=False)
    encoding: Encoding
    variables: int
    blocks: tuple[Clauses, ...] = field(repr=False)
    complete: bool

    @property
    def answer(self) -> Answer:
        """The variables that a solution consists of."""
        return Answer.of(self.puzzle)

    @property
    def clauses(self) -> list[list[int]]:
        """All clauses, as python-sat takes them."""
        return [list(clause) for block in self.blocks for clause in block.clauses]

    def sizes(self) -> dict[str, int]:
        """The number of clauses for each rule."""
        sizes: dict[str, int] = {}
        for rule, clauses in self.blocks:
            sizes[rule] = sizes.get(rule, 0) + len(clauses)
        return sizes

    def dimacs(self) -> str:
        """The text of the DIMACS file."""
        return "".join(self.chunks())

    def write(self, path: PathLike) -> None:
        """Write the DIMACS file, whole or not at all."""
        with whole_file(path) as stream:
            stream.writelines(self.chunks())

    def chunks(self) -> Iterator[str]:
        """The text of the DIMACS file, piece by piece."""
        yield "".join(line + "\n" for line in self._header())
        for rule, blocks in groupby(self.blocks, lambda block: block.rule):
            yield f"c rule: {json.dumps(rule)[1:-1]}\n"
            for block in blocks:
                yield clause_lines(block.clauses)

    def _header(self) -> Iterator[str]:
        puzzle, encoding = self.puzzle, self.encoding
        yield FORMAT_LINE
        yield f"c {self.answer.numbering()}"
        yield (
            "c complete: the models, on the cells, are the solutions"
            if self.complete
            else RELAXATION_LINE
        )
        yield f"c encoding {json.dumps(encoding._asdict())}"
        # In ASCII and without spaces, no title can end a comment or lose anything at a line's end.
        text = json.dumps(puzzle.replace(expect=None).to_dict(), separators=(",", ":"))
        text = text.replace(" ", "\\u0020")
        for start in range(0, len(text), _LINE_LENGTH):
            yield PUZZLE_LINE + text[start : start + _LINE_LENGTH]
        yield f"p cnf {self.variables} {sum(self.sizes().values())}"
        yield "c t pmc"  # without it, a model counter passes over the projection
        shown = self.answer.variables
        for start in range(0, len(shown), puzzle.width):
            yield f"c p show {' '.join(map(str, shown[start : start + puzzle.width]))} 0"


def clause_lines(clauses: Iterable[Clause]) -> str:
    """Clauses in DIMACS, one a line."""
    return "".join([("%d " * len(clause) + "0\n") % tuple(clause) for clause in clauses])


def encode(puzzle: Puzzle, **options: Unpack[EncodingOptions]) -> Formula:
    """The puzzle's CNF. By default it is complete, and presolve is off."""
    return compile_formula(puzzle, export_encoding(puzzle, options))


def export_encoding(puzzle: Puzzle, options: EncodingOptions) -> Encoding:
    """The encoding of an exported formula, with the user's choices put in."""
    check_names(options, ENCODING_OPTIONS)
    tuned = encoder_for(puzzle).plans(puzzle)[0].encoding
    defaults = Encoding(connectivity="eager", redundant=tuned.redundant)
    encoding = choose_encoding(puzzle, defaults, options)
    for switch, choice in encoding._asdict().items():
        if choice in ("native", "propagator"):
            raise OptionError(f"{switch} {choice} lives inside a solver; DIMACS holds only clauses")
    return encoding


def compile_formula(puzzle: Puzzle, encoding: Encoding, deadline: Deadline = NEVER) -> Formula:
    """The puzzle's CNF under exactly this encoding."""
    lowering = Lowering(build_model(puzzle, encoding, deadline), encoding)
    blocks = tuple(without_empty_clauses(b) for b in lowering if isinstance(b, Clauses))
    return Formula(puzzle, encoding, lowering.top, blocks, complete=not lowering.lazy)


def without_empty_clauses(block: Clauses) -> Clauses:
    """The same block with a contradiction spelled out, since some tools trip on an empty clause."""
    if all(block.clauses):
        return block
    return Clauses(block.rule, [*filter(None, block.clauses), (1,), (-1,)])
