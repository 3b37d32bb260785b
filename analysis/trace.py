"""The lazy loop, round by round, for teaching."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Unpack

from ..core.geometry import Rows
from ..core.puzzle import Puzzle
from ..encoder.answer import Answer
from ..encoder.constraints import Clause
from ..errors import OptionError, plural
from ..solvers.backends import is_isolated
from ..solvers.checks import checked
from ..solvers.entrance import configs_for, open_search
from ..solvers.options import Options
from ..views.picture import Picture


@dataclass(frozen=True)
class Round:
    """One model from the solver. With no `cuts` against it, it is a solution."""

    puzzle: Puzzle = field(repr=False)
    rows: Rows
    cuts: tuple[Clause, ...]

    def picture(self) -> Picture:
        """The grid, with the cells of its cuts marked."""
        answer = Answer(self.puzzle.answer_layout)
        variables = (abs(x) for cut in self.cuts for x in cut)
        cells = (answer.position(x) for x in variables if x in answer.variables)
        title = f"disconnected: {plural(len(self.cuts), 'cut')}" if self.cuts else "a solution"
        return self.puzzle.picture(self.rows)._replace(marked=frozenset(cells), title=title)

    def _repr_svg_(self) -> str:
        return self.picture().svg()


def trace(puzzle: Puzzle, solver: str | None = None, **options: Unpack[Options]) -> Iterator[Round]:
    """Each model that the solver proposes, until it has none left."""
    config, *others = configs_for(puzzle, solver, options)
    if others or is_isolated(config):
        raise OptionError("only a solver that runs in this process can be traced")
    with open_search(puzzle, config) as search:
        while (grid := search.propose()) is not None:
            cuts = search.lowering.cuts(grid)
            rows = (
                search.model.layout.rows(grid)
                if cuts
                else checked(puzzle, grid, config.solver).rows
            )
            yield Round(puzzle, rows, tuple(cuts))
            search.engine.add(cuts or [search.model.answer.blocking_clause(grid)])
