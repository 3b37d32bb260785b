"""A puzzle as a formula that can explain itself, and be written in any target's language."""

from __future__ import annotations

import json
import os
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, chain, groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple, Unpack, cast

from ...core.files import PathLike
from ...core.limits import MAX_FILE_BYTES, check_seed
from ...core.output import Output
from ...core.puzzle import Puzzle
from ...encoder.answer import Answer
from ...encoder.constraints import (
    Clause,
    Clauses,
    ColourLine,
    Constraint,
    Count,
    Joined,
    Line,
    without_empty_clauses,
)
from ...encoder.export.naming import Group, Naming
from ...encoder.export.shuffling import Shuffle
from ...encoder.export.target import TARGETS, Target, extensions_of, target_of
from ...encoder.lower.lowering import Encoding, Lowering
from ...encoder.model import Model
from ...encoder.options import ENCODING_OPTIONS, EncodingOptions, check_names, chosen_switches
from ...encoder.side import SideConstraints
from ...errors import InputError, OptionError, plural, quoted
from ...kind.registry import from_dict
from ...solvers.encoders import build_model, encoder_for
from ...views.tables import Table

_ANSWER = "(the answer)"


@dataclass(frozen=True)
class Formula:
    """Clauses in named `blocks`. If it is `complete`, its models are exactly the solutions.

    `natives` are the constraints that the target `to` has its own terms for. DIMACS has none.
    """

    puzzle: Puzzle = field(repr=False)
    encoding: Encoding
    variables: int
    blocks: tuple[Clauses, ...] = field(repr=False)
    complete: bool
    model: Model = field(repr=False, compare=False)
    natives: tuple[Constraint, ...] = field(default=(), repr=False)
    to: str = "dimacs"
    seed: int | None = None
    strict: bool = False

    @property
    def answer(self) -> Answer:
        """The variables that a solution consists of."""
        return self.model.answer

    @property
    def clauses(self) -> list[list[int]]:
        """All clauses, as python-sat takes them."""
        return [list(clause) for block in self._blocks_in_order() for clause in block.clauses]

    def sizes(self) -> dict[str, int]:
        """The number of clauses, and of native constraints, for each rule."""
        sizes: dict[str, int] = {}
        for each in (*self.natives, *self.blocks):
            size = len(each.clauses) if isinstance(each, Clauses) else 1
            sizes[each.rule] = sizes.get(each.rule, 0) + size
        return sizes

    def variable_counts(self) -> dict[str, int]:
        """How many variables the answer has, and how many more each rule is the first to use."""
        seen = set(self.answer.variables)
        counts = {_ANSWER: len(seen)}
        for each in (*self.natives, *self.blocks):
            groups = each.clauses if isinstance(each, Clauses) else [getattr(each, "literals", ())]
            before = len(seen)
            seen.update(map(abs, chain.from_iterable(groups)))
            counts[each.rule] = counts.get(each.rule, 0) + len(seen) - before
        if len(seen) < self.variables:
            counts["in no clause"] = self.variables - len(seen)
        return counts

    def table(self) -> Table:
        """The variables and the clauses by rule."""
        sizes, noun = self.sizes(), "constraint" if self.natives else "clause"
        totals = f"{plural(self.variables, 'variable')}, {plural(sum(sizes.values()), noun)}"
        title = f"{self.puzzle.name or self.puzzle.kind}: {totals}"
        counts = self.variable_counts().items()
        rows = [(rule, f"{count:,}", f"{sizes.get(rule, 0):,}") for rule, count in counts]
        return Table(title, ("rule", "variables", f"{noun}s"), rows)

    def _repr_html_(self) -> str:
        return self.table().html()

    # ---- What it means. This is worked out when it is first asked for.

    @property
    def names(self) -> Mapping[int, str]:
        """What each variable means. No two are alike."""
        return self._explained[0]

    @property
    def groups(self) -> Sequence[Group]:
        """Each constraint, with its words and its clauses."""
        return self._explained[1]

    def find(self, *phrases: str) -> list[Group]:
        """The constraints whose rule and text have all these phrases, such as "row 4's"."""
        return [group for group in self.groups if all(each in str(group) for each in phrases)]

    def origin(self, clause: Iterable[int]) -> Group:
        """The first constraint that made this clause."""
        wanted = set(clause)
        for group in self.groups:
            if wanted in map(set, group.clauses):
                return group
        raise OptionError(f"the formula has no clause {quoted(sorted(wanted, key=abs))}")

    def describe(self, what: int | Sequence[int]) -> str:
        """A variable, a literal or one of the formula's clauses, in words."""
        if isinstance(what, Sequence):
            return f"{', or '.join(map(self.describe, what))}\nfrom {self.origin(what)}"
        if abs(what) not in self.names:
            raise OptionError(f"the variables go from 1 to {self.variables}, not {abs(what)}")
        return self.names[what] if what > 0 else f"not ({self.names[-what]})"

    @cached_property
    def _explained(self) -> tuple[dict[int, str], list[Group]]:
        is_native = partial(_is_native, self.model, self.encoding, self.to)
        naming = Naming(self.model, self.encoding, is_native)
        groups = sorted(naming.groups(), key=lambda group: group.native is None)
        if not self._shuffle:
            return naming.names(), groups
        return self._shuffle.names(naming.names()), list(map(self._shuffle.group, groups))

    # ---- As a file

    @cached_property
    def header(self) -> Header:
        """What the file's first comments say."""
        last = max((cast(Packed, block.clauses).highest() for block in self.blocks), default=0)
        flags = self.complete, self.model.side_from is not None
        return Header(self.puzzle, self.to, *flags, last if self.to == "dimacs" else None)

    def text(self, names: bool = False) -> str:
        """The text of the file. With `names`, comments put variables and constraints into words."""
        return "".join(self.chunks(names))

    def dimacs(self, names: bool = False) -> str:
        """The text of the DIMACS file."""
        return self._as("dimacs").text(names)

    def write(self, path: PathLike, names: bool = False) -> None:
        """Write the file, whole or not at all, for the target that its extension names, if any."""
        to = target_of(os.fspath(path)) or self.to
        with Output(path, "encode", extensions_of(to)).open() as stream:
            stream.writelines(self._as(to).chunks(names))

    def chunks(self, names: bool = False) -> Iterator[str]:
        """The text of the file, piece by piece."""
        target = self.writer(names)
        if self.strict:
            target.be_strict(clause for block in self.blocks for clause in block.clauses)

        def comment(text: str) -> str:
            return f"{target.comment} {json.dumps(text)[1:-1]}\n"

        yield target.first_line()
        yield from (
            f"{target.comment} {x}\n" for x in self.header.comments(self.encoding._asdict())
        )
        if names:
            yield from (comment(f"var {variable} {name}") for variable, name in self.names.items())
        yield from target.head()
        for rule, groups in groupby(self._groups_in_order(names), attrgetter("rule")):
            if rule and target.takes_comments:
                yield comment(f"rule: {rule}")
            for _, text, clauses, native in groups:
                if text and target.takes_comments:
                    yield comment(f"constraint: {text}")
                yield target.constraint(native) if native else target.clauses(clauses)
        yield from target.tail()

    def writer(self, names: bool = False) -> Target:
        """The target, ready to write this formula."""
        clauses = sum(len(each.clauses) for each in (self.groups if names else self.blocks))
        return TARGETS[self.to](self.model, self.variables, clauses, self.natives)

    def _groups_in_order(self, names: bool) -> Iterable[Group]:
        if names:
            return self._shuffle.order_of_groups(self.groups) if self._shuffle else self.groups
        natives = [Group("" if self._shuffle else n.rule, "", (), n) for n in self.natives]
        natives = self._shuffle.shuffled(natives) if self._shuffle else natives
        return chain(natives, (Group(rule, "", part) for rule, part in self._blocks_in_order()))

    def _blocks_in_order(self) -> Iterable[Clauses]:
        return self._shuffle.order_of_blocks(self.blocks) if self._shuffle else self.blocks

    @cached_property
    def _shuffle(self) -> Shuffle | None:
        return None if self.seed is None else Shuffle(self.seed, self.answer, self.variables)

    def _as(self, to: str) -> Formula:
        """Return the formula of this model for another target."""
        if to == self.to:
            return self
        usual = Encoding(connectivity="eager")._asdict()
        changes = {key: usual[key] for key, x in self.encoding._asdict().items() if x == "native"}
        changes |= dict.fromkeys(TARGETS[to].native, "native")
        other = _lowered(self.puzzle, self.model, self.encoding._replace(**changes), to, self.seed)
        return replace(other, strict=self.strict)


def encode(
    puzzle: Puzzle,
    *,
    to: str = "dimacs",
    seed: int | None = None,
    strict: bool = False,
    constraints: SideConstraints | None = None,
    **options: Unpack[EncodingOptions],
) -> Formula:
    """The puzzle's formula. By default it is complete CNF, and presolve is off.

    `seed` shuffles the clauses, and the variables other than the answer's. `strict` keeps DIMACS
    and OPB to the letter of their competitions.
    """
    check_seed(seed)
    encoding = export_encoding(puzzle, options, to)
    model = build_model(puzzle, encoding, side=constraints)
    return replace(_lowered(puzzle, model, encoding, to, seed), strict=strict)


def export_encoding(puzzle: Puzzle, options: EncodingOptions, to: str = "dimacs") -> Encoding:
    """The encoding of an exported formula, with the user's choices put in."""
    check_names(options, ENCODING_OPTIONS)
    encoder, native = encoder_for(puzzle), TARGETS[to].native
    tuned = encoder.plans(puzzle)[0].encoding
    natives: dict[str, Any] = dict.fromkeys(native, "native")
    defaults = Encoding(connectivity="eager", redundant=tuned.redundant)._replace(**natives)
    encoding = defaults._replace(**chosen_switches(options, encoder.redundant, puzzle.kind))
    for switch, choice in encoding._asdict().items():
        if choice == "propagator" or (choice == "native" and switch not in native):
            raise OptionError(f"{switch} {choice} lives inside a solver; {to} cannot hold it")
    return encoding


def compile_formula(
    puzzle: Puzzle,
    encoding: Encoding,
    constraints: SideConstraints | None = None,
) -> Formula:
    """The puzzle's CNF under exactly this encoding."""
    return _lowered(puzzle, build_model(puzzle, encoding, side=constraints), encoding)


def _lowered(
    puzzle: Puzzle, model: Model, encoding: Encoding, to: str = "dimacs", seed: int | None = None
) -> Formula:
    """The clauses are packed as they stream from the lowering, so few ever exist as tuples."""
    lowering = Lowering(model, encoding, partial(_is_native, model, encoding, to))
    blocks, natives = list[Clauses](), list[Constraint]()
    for each in lowering:
        if isinstance(each, Clauses):
            blocks.append(Clauses(each.rule, Packed(without_empty_clauses(each.clauses))))
        else:
            natives.append(each)
    if seed is not None:
        shuffle = Shuffle(seed, model.answer, lowering.top)
        for index, (rule, clauses) in enumerate(blocks):  # in place, to spare the memory
            blocks[index] = Clauses(rule, Packed(shuffle.clauses(clauses)))
        natives = list(map(shuffle.constraint, natives))
    complete = not lowering.lazy
    return Formula(
        puzzle, encoding, lowering.top, tuple(blocks), complete, model, tuple(natives), to, seed
    )


def _is_native(model: Model, encoding: Encoding, to: str, constraint: Constraint) -> bool:
    if isinstance(constraint, Count):
        return encoding.cardinality == "native"
    if isinstance(constraint, Line):
        is_plain = not constraint.when and constraint.cells.start in model.answer.variables
        return encoding.lines == "native" and is_plain
    if isinstance(constraint, ColourLine):
        return encoding.lines == "native" and not constraint.when and TARGETS[to].takes_colours
    is_taken = not isinstance(constraint, Joined) or TARGETS[to].takes_graphs
    return encoding.connectivity == "native" and is_taken


class Packed(Sequence[Clause]):
    """Clauses that cannot change, in two arrays, which take an eighth of the memory of tuples."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._literals = array("i", chain.from_iterable(clauses))
        self._bounds = array("i", accumulate(map(len, clauses), initial=0))

    def highest(self) -> int:
        """The highest variable in them."""
        return max(map(abs, self._literals), default=0)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[Clause]:
        literals = tuple(self._literals)
        return (literals[start:stop] for start, stop in pairwise(self._bounds))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        return tuple(self._literals[self._bounds[index] : self._bounds[index + 1]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(map(tuple, other))

    def __repr__(self) -> str:
        return repr(list(self))


# ---- The comments at the top of a file, which let `decode` do without any other

_PUZZLE = "puzzle "
_COMPLETE = "complete: the models, on the cells, are the solutions"
_RELAXATION = "RELAXATION: connectivity is left out, so some models are not solutions"
_SIDE = "SIDE CONSTRAINTS: some are added to the puzzle's rules"
_LAST = "the last variable in a clause is "
_LINE_LENGTH = 120
_LONGEST_PUZZLE = MAX_FILE_BYTES * 7 // 8  # so that it lies in the part that `decode` reads


class Header(NamedTuple):
    """What a file is a formula of."""

    puzzle: Puzzle
    to: str
    complete: bool
    has_side_constraints: bool
    last: int | None = None

    def comments(self, encoding: object) -> Iterator[str]:
        """The comments' texts."""
        yield f"pencilsat {self.to} 1"
        yield Answer(self.puzzle.answer_layout).numbering()
        yield _COMPLETE if self.complete else _RELAXATION
        if self.has_side_constraints:
            yield _SIDE
        if self.last is not None:
            yield f"{_LAST}{self.last}"
        yield f"encoding {json.dumps(encoding)}"
        # In ASCII and without spaces, no title can end a comment or lose anything at a line's end.
        text = json.dumps(self.puzzle.replace(expect=None).to_dict(), separators=(",", ":"))
        text = text.replace(" ", "\\u0020")
        if len(text) > _LONGEST_PUZZLE:
            raise InputError(f"the puzzle, with its meta, has over {_LONGEST_PUZZLE >> 20} MiB")
        for start in range(0, len(text), _LINE_LENGTH):
            yield _PUZZLE + text[start : start + _LINE_LENGTH]

    @classmethod
    def read(cls, text: str) -> Header:
        """The header of a file's text."""
        mark = re.search(r"^[^\S\n]*+(\S+) pencilsat (\S+) 1[^\S\n]*$", text, re.MULTILINE)
        if not mark or mark[2] not in TARGETS:
            cause = "expected a file from pencilsat encode, with a line such as"
            raise InputError(f"{cause} 'c pencilsat dimacs 1'", 1)
        sign = re.escape(mark[1])
        block = re.compile(rf"(?:\s*+{sign} .*+)*+").match(text, mark.end())
        comments = block[0] if block else ""
        parts = re.findall(rf"\n[^\S\n]*+{sign} {_PUZZLE}(.*\S)", comments)
        try:
            data = json.loads("".join(parts))
        except (ValueError, RecursionError):
            raise InputError(f"the '{mark[1]} puzzle' comments are missing or damaged") from None
        flags = _RELAXATION not in comments, _SIDE in comments
        last = re.search(rf"{_LAST}(\d{{1,12}})", comments)
        return cls(from_dict(data), mark[2], *flags, int(last[1]) if last else None)
