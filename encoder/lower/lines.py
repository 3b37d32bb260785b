"""Lowerings of run-length lines to clauses, for black and white and for colours alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.geometry import EMPTY
from ...core.registry import Registry
from ...errors import OptionError, option
from ..constraints import AnyLine, Clause, ColourLine, Count, guarded
from ..runs import Starts, block_starts, by_colour, gaps, moves, slack, states
from ..variables import Variables
from .cardinality import CARDINALITY, lower_count

if TYPE_CHECKING:
    from ..words import Words


class LineEncoding(NamedTuple):
    """A way to state a line's runs.

    `lower(line, starts, known, variables)` gets a `Line` with at least one block, each of which
    has a start. `known` has `?` for each open cell; the others are fixed by unit clauses. One that
    `takes_colours` may get a `ColourLine` instead, with `known` for one layer after another.
    """

    summary: str
    lower: Callable[[Any, Starts, str, Variables], Sequence[Clause]]
    takes_colours: bool = False


def lower_line(
    line: AnyLine, known: str, encoding: LineEncoding, variables: Variables
) -> Sequence[Clause]:
    """Clauses that mean `line`, given its `known` cells."""
    if isinstance(line, ColourLine) and not encoding.takes_colours:
        advice = f"choose another with {option('lines')}"
        raise OptionError(f"this line encoding cannot hold colours; {advice}")
    if not line.runs:
        return guarded([(-cell,) for cell in line.cells], line.when)
    starts = block_starts(line, known)
    return guarded(encoding.lower(line, starts, known, variables) if starts else [()], line.when)


def line_size(line: AnyLine, known: str) -> int:
    """About how many clauses `lower_line` makes."""
    return len(known) + 4 * len(line.runs) * max(0, min(slack(line), known.count("?")))


def _order(line: AnyLine, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "block j starts at or before p". No other helper is needed.

    For each cell p, `begun[p]` says that this block starts at or before p, and `over[p]` that a
    block ends before p, which it cannot do before `end`.
    """
    n, layers, marks = len(line.cells), line.layers, by_colour(line, known)
    (true,) = variables.helpers(1, _always, line)
    clauses: list[Clause] = [(true,)]
    latest = dict.fromkeys(layers, ([true] * n, 0))  # `over` and `end` for each colour's last block
    over: list[int] = []
    blocks = zip(line.runs, line.colours, gaps(line.colours), starts)
    for j, (run, colour, gap, places) in enumerate(blocks, 1):
        first, last, cells, mark = places[0], places[-1], list(layers[colour]), marks[colour]
        flags = variables.helpers(len(places) - 1, _starts, line, j, "by", places)
        begun = [-true] * first
        for flag, (p, following) in zip(flags, pairwise(places)):
            begun += [flag] * (following - p)  # a place that is ruled out shares the flag before it
        begun += [true] * (n - last)

        # A block that has begun stays so, and comes after the one before it.
        clauses += [(-flag, later) for flag, later in pairwise(flags)]
        clauses += [(-begun[p], over[p - gap]) for p in places[:-1] if over]
        # Between the last block of its colour and this one, no cell has the colour.
        over, end = latest[colour]
        clauses += [(-over[p], begun[p], -cells[p]) for p in range(end, last) if mark[p] != "."]
        # Inside the block, each cell has it.
        over, inside = [-true] * run + begun, range(first, last + run)
        clauses += [(-begun[p], over[p], cells[p]) for p in inside if mark[p] == "?"]
        latest[colour] = over, first + run
    # After a colour's last block, no cell has it.
    for (over, end), layer, mark in zip(latest.values(), layers.values(), marks.values()):
        clauses += [(-over[p], -layer[p]) for p in range(end, n) if mark[p] != "."]
    return clauses


def _start_positions(
    line: AnyLine, starts: Starts, known: str, variables: Variables
) -> list[Clause]:
    """One variable for "block j starts at p". A cell has the colour of the block on it, if any."""
    at = [
        dict(zip(places, variables.helpers(len(places), _starts, line, j, "at", places)))
        for j, places in enumerate(starts, 1)
    ]
    clauses: list[Clause] = []
    covers: dict[int, list[int]] = {cell: [] for layer in line.layers.values() for cell in layer}
    for run, colour, block in zip(line.runs, line.colours, at):
        exactly_one = Count(line.rule, list(block.values()), 1, 1)
        clauses += lower_count(exactly_one, CARDINALITY["counter2"], variables)
        for p, start in block.items():
            for inside in line.layers[colour][p : p + run]:
                clauses.append((-start, inside))
                covers[inside].append(start)
    for run, gap, (block, following) in zip(line.runs, gaps(line.colours)[1:], pairwise(at)):
        for p, start in block.items():
            clauses.append(
                (-start, *(later for q, later in following.items() if q >= p + run + gap))
            )
        for q, later in following.items():
            clauses.append((-later, *(start for p, start in block.items() if q >= p + run + gap)))
    return clauses + [(-cell, *cover) for cell, cover in covers.items()]


def _automaton(line: AnyLine, starts: Starts, known: str, variables: Variables) -> list[Clause]:
    """One variable for "after cell p the automaton is in state s", supported from both sides."""
    symbols, n, spare = states(line.runs, line.colours), len(line.cells), slack(line)
    before, after = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for state, following in moves(symbols):
        after[state].append(following)
        before[following].append(state)

    soonest = [-1]  # the first cell after which each state can be reached
    for state in range(1, len(symbols)):
        soonest.append(soonest[min(before[state])] + 1)
    # A gap that no arrangement needs takes up one of the spare cells.
    is_extra = [here == following for here, following in pairwise([*soonest, n + 1])]
    at = []
    for p in range(n):
        possible = [
            s for s, first in enumerate(soonest) if first <= p <= first + spare - is_extra[s]
        ]
        at.append(
            dict(zip(possible, variables.helpers(len(possible), _in_state, line, p, possible)))
        )

    clauses: list[Clause] = []
    for p, here in enumerate(at):
        shown = {colour: layer[p] for colour, layer in line.layers.items()}
        for symbol, literal in (*shown.items(), (EMPTY, -line.cells[p])):
            reading = [variable for s, variable in here.items() if symbols[s] == symbol]
            clauses += [(-variable, literal) for variable in reading]
            clauses.append((-literal, *reading))
        for s, variable in here.items():
            for q, joined in ((p - 1, before[s]), (p + 1, after[s])):
                if 0 <= q < n:
                    clauses.append((-variable, *(at[q][t] for t in joined if t in at[q])))
    return clauses


# ---- What the helper variables mean


def _always(words: Words, line: AnyLine) -> Iterator[str]:
    yield f"always true, for the runs of {words.line(line.cells)}"


def _starts(words: Words, line: AnyLine, block: int, how: str, places: list[int]) -> Iterator[str]:
    for p in places:
        yield f"{words.line(line.cells)}, block {block} starts {how} {words.along(line.cells, p)}"


def _in_state(words: Words, line: AnyLine, p: int, possible: list[int]) -> Iterator[str]:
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
        "order": LineEncoding("a variable for 'block j starts at or before p'", _order, True),
        "automaton": LineEncoding("the states of the line's automaton, unrolled", _automaton, True),
        "starts": LineEncoding("a variable for 'block j starts at p'", _start_positions, True),
        "native": LineEncoding("the back end's own form of a line", _order, True),
    },
)
