"""The lazy loop, round by round, for teaching."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from ..core.checking import pieces
from ..core.geometry import Cell, Rows
from ..core.guard import guarded
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clause, Region
from ..encoder.model import Model
from ..errors import OptionError, plural
from ..solvers.backends import is_isolated
from ..solvers.checks import checked
from ..solvers.engine import Config
from ..solvers.entrance import configs_for, open_search
from ..solvers.options import Options
from ..views.picture import Picture


@dataclass(frozen=True)
class Round:
    """One candidate from the solver, as its `rows`, and the clauses that were added against it.

    One that lies in `pieces` gets `cuts`. With none, it is a solution, and gets a `blocking`
    clause.
    """

    puzzle: Puzzle = field(repr=False)
    rows: Rows
    cuts: tuple[Clause, ...]
    #: The places of each piece of what should have been whole, the largest first.
    pieces: tuple[tuple[Cell, ...], ...] = ()
    blocking: Clause = ()
    #: What each cut forbids, in words.
    meanings: tuple[str, ...] = field(default=(), repr=False)
    #: The places that the cuts speak of.
    marked: frozenset[Cell] = field(default=frozenset(), repr=False)

    @property
    def verdict(self) -> str:
        """What became of the candidate, in a few words."""
        if not self.cuts:
            return "a solution"
        return f"in {plural(len(self.pieces), 'piece')}: {plural(len(self.cuts), 'cut')}"

    def picture(self) -> Picture:
        """The grid, with the cells of its cuts marked."""
        return self.puzzle.picture(self.rows)._replace(marked=self.marked, title=self.verdict)

    def lines(self) -> Iterator[str]:
        """Yield its pieces and its clauses as text, each clause as DIMACS and then in words."""
        layout = self.puzzle.answer_layout
        for number, piece in enumerate(self.pieces, 1):
            where = f"from {layout.name(piece[0])}"
            yield f"piece {number}: {plural(len(piece), layout.noun)}, {where}"
        for cut, words in zip(self.cuts, self.meanings):
            yield f"cut: {_as_dimacs(cut)}"
            yield f"  which forbids {words}"
        if not self.cuts:
            yield f"blocking clause: {_as_dimacs(self.blocking)}"

    def to_dict(self) -> dict[str, Any]:
        """The form that `trace --json` prints."""
        return {
            "grid": list(self.rows),
            "cuts": list(map(list, self.cuts)),
            "pieces": [list(map(list, piece)) for piece in self.pieces],
            "blocking": None if self.cuts else list(self.blocking),
        }

    def __str__(self) -> str:
        return "\n".join([self.verdict, self.picture().text(), *self.lines()])

    def _repr_svg_(self) -> str:
        return self.picture().svg()


def trace(
    puzzle: Puzzle,
    solver: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Generator[Round, None, None]:
    """Yield each round of the lazy loop, until the solver has no candidate left.

    The clauses number their variables as `encode` does. At the time limit it raises `TimeoutError`.
    """
    config, *others = configs_for(puzzle, solver, options)
    if others or is_isolated(config):
        raise OptionError("only a solver that runs in this process can be traced, such as glucose4")
    return guarded(_rounds(puzzle, config), timeout, puzzle)


def _rounds(puzzle: Puzzle, config: Config) -> Generator[Round, None, None]:
    with open_search(puzzle, config) as search:
        model = search.model
        while (grid := search.propose()) is not None:
            cuts = tuple(map(tuple, search.lowering.cuts(grid)))
            if cuts:
                broken = _pieces(model, search.lowering.lazy, grid)
                words = tuple(_forbidden_by(model, cut) for cut in cuts)
                marked = frozenset(_place_of(model, x) for cut in cuts for x in cut)
                yield Round(puzzle, model.layout.rows(grid), cuts, broken, (), words, marked)
                search.engine.add(cuts)
            else:
                blocking = tuple(model.answer.blocking_clause(grid))
                yield Round(puzzle, checked(puzzle, grid, config.solver).rows, (), (), blocking)
                search.engine.add([blocking])


def _pieces(model: Model, regions: Sequence[Region], grid: str) -> tuple[tuple[Cell, ...], ...]:
    """Return the places of the pieces of each region that breaks its rule in a grid."""
    found: list[tuple[Cell, ...]] = []
    holds = model.truths(grid)
    for graph in map(model.graph_of, regions):
        inside = [node for node, literal in enumerate(graph.nodes) if holds[literal]]
        own = pieces(inside, graph.neighbours.__getitem__)
        if graph.anchors is None:
            is_broken = len(own) > 1
        else:
            is_broken = any(map(graph.anchors.isdisjoint, own))
        if is_broken:
            found += [tuple(sorted(_place_of(model, graph.nodes[x]) for x in each)) for each in own]
    return tuple(found)


def _place_of(model: Model, literal: int) -> Cell:
    if abs(literal) in model.answer.variables:
        return model.answer.position(abs(literal))
    return model.layout.place(model.cells.index(abs(literal)))


def _forbidden_by(model: Model, cut: Clause) -> str:
    """Return what makes a cut false, as in "that each of row 1, columns 2 and 3 is filled"."""
    layout, places = model.layout, defaultdict[str, list[Cell]](list)
    for literal in cut:
        at = _place_of(model, literal)
        state = model.meaning(abs(literal)).removeprefix(f"{layout.name(at)} ")
        places[state if literal < 0 else _denied(state)].append(at)
    parts = (
        f"each of {layout.names(own)} {state}" if own[1:] else f"{layout.name(own[0])} {state}"
        for state, own in places.items()
    )
    return f"that {', while '.join(parts)}"


def _denied(state: str) -> str:
    return state.replace("is ", "is not ", 1).replace("holds ", "does not hold ", 1)


def _as_dimacs(clause: Clause) -> str:
    return " ".join(map(str, [*clause, 0]))
