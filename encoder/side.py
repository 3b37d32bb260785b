"""A user's own constraints, stated on the model after the puzzle's rules."""

from collections.abc import Callable, Iterable, Iterator
from operator import index

from ..errors import OptionError, quoted
from .constraints import Clauses, ColourLine, Constraint, Count, Region, guarded
from .model import SETTLED, Model

SideConstraints = Callable[[Model], object]


def state_side_constraints(model: Model, state: SideConstraints) -> None:
    """Call the user's function, and check what it states.

    It sees no settled cell, so its constraints are kept whole, for solutions to be checked by.
    They only take solutions away, so what presolve and tuning concluded of all still holds.
    """
    if not callable(state):
        raise OptionError(f"constraints must be a function of the model, not {quoted(state)}")
    model.side_from, settled, marks = len(model.constraints), model.known, model.marks
    model.unsettle()
    if isinstance(state(model), list | Iterator) and not model.side_constraints:
        raise OptionError("constraints must state its clauses, with model.require, not return them")
    if its_own := model.known:
        model.unsettle()
        model.require(SETTLED, list(zip(model.answer.literals(its_own))))
    model.constraints[model.side_from :] = [_valid(each, model) for each in model.side_constraints]
    if settled:
        model.settle(settled, marks)


def _valid(constraint: Constraint, model: Model) -> Constraint:
    """The constraint in plain integers. A literal of 0, or of no variable, would crash a solver."""
    rule = constraint.rule

    def valid(literals: Iterable[int]) -> tuple[int, ...]:
        try:
            plain = tuple(map(index, literals))
        except TypeError:
            raise OptionError(f"{rule}: expected literals, not {quoted(literals)}") from None
        for literal in plain:
            if not 0 < abs(literal) <= model.top:
                cause = f"{literal} is no literal; the variables go from 1 to {model.top}"
                raise OptionError(f"{rule}: {cause}, and model.new() makes another")
        return plain

    if isinstance(constraint, Clauses):
        return Clauses(rule, list(map(valid, constraint.clauses)))
    if isinstance(constraint, Region):
        return constraint
    if isinstance(constraint, Count):
        literals = valid(constraint.literals)
        if len(set(map(abs, literals))) < len(literals):
            raise OptionError(f"{rule}: a count cannot have the same variable twice")
        low, high = index(constraint.low), index(constraint.high)
        if max(low, 0) > min(high, len(literals)):
            return Clauses(rule, guarded([()], valid(constraint.when)))
        return Count(rule, literals, low, high, valid(constraint.when), constraint.subject)
    cells = constraint.cells
    if not (isinstance(cells, range) and valid(cells) and cells.start > 0 < cells.step):
        raise OptionError(f"{rule}: runs are for a model.filled.line(...), or a slice of one")
    if isinstance(constraint, ColourLine):
        if min(constraint.runs, default=1) < 1 or not constraint.layers.keys() >= {
            *constraint.colours
        }:
            raise OptionError(f"{rule}: a run is a length from 1 up, and one of the fill symbols")
        return constraint._replace(when=valid(constraint.when))
    if min(constraint.runs, default=0) < 0:
        raise OptionError(f"{rule}: a run cannot be {min(constraint.runs)} long")
    runs = tuple(index(run) for run in constraint.runs if run)  # 0 is a usual way to write "none"
    return constraint._replace(runs=runs, when=valid(constraint.when))
