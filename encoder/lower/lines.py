"""Lowerings of run-length lines to clauses. A *block* is one run that a clue asks for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...core.registry import Registry
from ..constraints import Clause, Count, Line, guarded
from ..variables import Variables
from .cardinality import CARDINALITY, lower_count

if TYPE_CHECKING:
    from ..words import Words

#: For each block, the positions at which it can start, in rising order.
Starts = list[list[int]]


class LineEncoding(NamedTuple):
    """A way to state a line's runs.

    `lower(line, starts, known, variables)` gets a line with at least one block, each of which
    has a start. `known` has `?` for each open cell; the others are fixed by unit clauses.
    """

    summary: str
    lower: Callable[[Line, Starts, str, Variables], Sequence[Clause]]


def lower_line(
    line: Line, known: str, encoding: LineEncoding, variables: Variables
) -> Sequence[Clause]:
    """Clauses that mean `line`, given its `known` cells."""
    if not line.runs:
        return guarded([(-cell,) for cell in line.cells], line.when)
    starts = block_starts(line.runs, known)
    return guarded(encoding.lower(line, starts, known, variables) if starts else [()], line.when)


def line_size(line: Line, known: str) -> int:
    """About how many clauses `lower_line` makes."""
    slack = len(line.cells) - sum(line.runs) - len(line.runs) + 1
    return len(line.cells) + 4 * len(line.runs) * max(0, min(slack, known.count("?")))


def block_starts(runs: Sequence[int], known: str) -> Starts:
    """Where each block starts in some arrangement that fits `known`; nothing if none fits."""
    if sum(runs) + len(runs) - 1 > len(known):
        return []
    forwards, backwards = _reachable(runs, known), _reachable(runs[::-1], known[::-1])
    starts = []
    for run, ahead, behind in zip(runs, forwards, reversed(backwards)):
        both = ahead & int(f"{behind:0{len(known) - run + 1}b}"[::-1], 2)
        starts.append(list(compress(count(), map("1".__eq__, reversed(f"{both:b}")))))
    return starts if all(starts) else []


_MAY_FILL, _MAY_SKIP = str.maketrans("#?.", "110"), str.maketrans("#?.", "011")


def _reachable(runs: Sequence[int], known: str) -> list[int]:
    """For each block, as a bit set, the starts that the blocks before it allow."""
    may_fill = int(known.translate(_MAY_FILL)[::-1], 2)
    may_skip = int(known.translate(_MAY_SKIP)[::-1], 2) | 1 << len(known)
    reachable, at = [], 1
    for run in runs:
        at |= ((at & may_skip) + may_skip) ^ may_skip  # a carry runs along the cells skipped
        for offset in range(run):
            at &= may_fill >> offset
        at &= may_skip >> run
        reachable.append(at)
        at <<= run + 1
    return reachable


def _order(line: Line, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "block j starts at or before p". No other helper is needed.

    For each cell p, `begun[p]` says that this block starts at or before p, and `over[p]` that the
    block before it ends before p, which it cannot do before `gap`.
    """
    cells, n = list(line.cells), len(line.cells)
    (true,) = variables.helpers(1, _always, line)
    clauses: list[Clause] = [(true,)]
    over, gap = [true] * n, 0
    for j, (run, places) in enumerate(zip(line.runs, starts), 1):
        first, last = places[0], places[-1]
        flags = variables.helpers(len(places) - 1, _starts, line, j, "by", places)
        begun = [-true] * first
        for flag, (p, following) in zip(flags, pairwise(places)):
            begun += [flag] * (following - p)  # a place that is ruled out shares the flag before it
        begun += [true] * (n - last)

        # A block that has begun stays so, and a gap comes before it.
        clauses += [(-flag, later) for flag, later in pairwise(flags)]
        clauses += [(-begun[p], over[p - 1]) for p in places[:-1] if gap]
        # Between the block before and this one, a cell is empty.
        clauses += [(-over[p], begun[p], -cells[p]) for p in range(gap, last) if known[p] != "."]
        # Inside the block, a cell is filled.
        over, gap = [-true] * run + begun, first + run
        inside = range(first, last + run)
        clauses += [(-begun[p], over[p], cells[p]) for p in inside if known[p] == "?"]
    # After the last block, a cell is empty.
    return clauses + [(-over[p], -cells[p]) for p in range(gap, n) if known[p] != "."]


def _start_positions(line: Line, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "block j starts at p"; a cell is filled if and only if one covers it."""
    at = [
        dict(zip(places, variables.helpers(len(places), _starts, line, j, "at", places)))
        for j, places in enumerate(starts, 1)
    ]
    clauses: list[Clause] = []
    covers: list[list[int]] = [[] for _ in line.cells]
    for run, block in zip(line.runs, at):
        exactly_one = Count(line.rule, list(block.values()), 1, 1)
        clauses += lower_count(exactly_one, CARDINALITY["counter2"], variables)
        for p, start in block.items():
            for inside in range(p, p + run):
                clauses.append((-start, line.cells[inside]))
                covers[inside].append(start)
    for run, (block, following) in zip(line.runs, pairwise(at)):
        for p, start in block.items():
            clauses.append((-start, *(later for q, later in following.items() if q > p + run)))
        for q, later in following.items():
            clauses.append((-later, *(start for p, start in block.items() if q > p + run)))
    return clauses + [(-cell, *cover) for cell, cover in zip(line.cells, covers)]


def states(runs: Sequence[int]) -> str:
    """A line's automaton, as the symbol that leads into each state: runs 2 1 give `.##.#.`.

    A step goes to the next state, or stays in a `.` state. The last two states accept.
    """
    return "." + "".join("#" * run + "." for run in runs)


def _automaton(line: Line, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "after cell p the automaton is in state s", supported from both sides."""
    symbols, n = states(line.runs), len(line.cells)
    last = len(symbols) - 1
    layers = []
    for p in range(n):
        possible = range(max(0, last - (n - p)), min(p + 1, last) + 1)
        layers.append(
            dict(zip(possible, variables.helpers(len(possible), _in_state, line, p, possible)))
        )

    clauses: list[Clause] = []
    for p, (cell, layer) in enumerate(zip(line.cells, layers)):
        for symbol, literal in (("#", cell), (".", -cell)):
            reading = [state for s, state in layer.items() if symbols[s] == symbol]
            clauses += [(-state, literal) for state in reading]
            clauses.append((-literal, *reading))
        for s, state in layer.items():
            for step in (-1, 1):
                if 0 <= p + step < n:
                    other = layers[p + step]
                    joined = (s, s + step) if symbols[s] == "." else (s + step,)
                    clauses.append((-state, *(other[t] for t in joined if t in other)))
    return clauses


# ---- What the helper variables mean


def _always(words: Words, line: Line) -> Iterator[str]:
    yield f"always true, for the runs of {words.line(line.cells)}"


def _starts(words: Words, line: Line, block: int, how: str, places: list[int]) -> Iterator[str]:
    for p in places:
        yield f"{words.line(line.cells)}, block {block} starts {how} {words.along(line.cells, p)}"


def _in_state(words: Words, line: Line, p: int, possible: range) -> Iterator[str]:
    roles = ["lies before block 1"]
    for block, run in enumerate(line.runs, 1):
        roles += [f"is cell {i} of block {block}" for i in range(1, run + 1)]
        roles.append(f"lies in the gap after block {block}")
    for state in possible:
        yield f"in {words.line(line.cells)}, {words.along(line.cells, p)} {roles[state]}"


LINES: Registry[LineEncoding] = Registry(
    "line encoding",
    "lines",
    {
        "order": LineEncoding("a variable for 'block j starts at or before p'", _order),
        "automaton": LineEncoding("the states of the line's automaton, unrolled", _automaton),
        "starts": LineEncoding("a variable for 'block j starts at p'", _start_positions),
        "native": LineEncoding("the back end's own form of a line", _order),
    },
)
