"""Lowerings of run-length lines to clauses. A *block* is one run that a clue asks for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..registry import Registry
from .cardinality import CARDINALITY, lower_count
from .model import Clause, Count, Line, Variables, guarded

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
        places = len(known) - run + 1
        # Printed highest bit first, `behind` is mirrored into the direction of reading.
        both = zip(f"{ahead:0{places}b}"[::-1], f"{behind:0{places}b}")
        starts.append([p for p, bits in enumerate(both) if bits == ("1", "1")])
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
    """One variable for "block j starts at or before p". No other helper is needed."""
    cells, n = line.cells, len(line.cells)
    true = variables.new()
    clauses: list[Clause] = [(true,)]

    begun = []  # begun[j][p]: block j starts at or before p
    for places in starts:
        flags = variables.several(len(places) - 1)
        clauses += [(-flag, later) for flag, later in pairwise(flags)]
        row = [-true] * places[0]
        for flag, (p, following) in zip(flags, pairwise(places)):
            row += [flag] * (following - p)
        begun.append(row + [true] * (n - len(row)))
    over = [[-true] * run + row[: n - run] for run, row in zip(line.runs, begun)]

    for j in range(1, len(starts)):  # a gap comes before each block
        clauses += [(-begun[j][p], over[j - 1][p - 1]) for p in starts[j][:-1]]

    open_cells = [(p, cells[p]) for p in range(n) if known[p] != "."]
    for is_begun, is_over in zip(begun, over):  # inside a block, a cell is filled
        clauses += [
            (-is_begun[p], is_over[p], cell)
            for p, cell in open_cells
            if is_begun[p] != is_over[p] and known[p] == "?"
        ]
    for is_over, is_begun in zip([[true] * n, *over], [*begun, [-true] * n]):  # between, empty
        clauses += [
            (-is_over[p], is_begun[p], -cell)
            for p, cell in open_cells
            if is_over[p] != -true and is_begun[p] != true
        ]
    return clauses


def _start_positions(line: Line, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "block j starts at p"; a cell is filled if and only if one covers it."""
    at = [dict(zip(places, variables.several(len(places)))) for places in starts]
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
        layers.append(dict(zip(possible, variables.several(len(possible)))))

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
