"""From a Model to clauses, one constraint after another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from operator import not_
from typing import NamedTuple

from ...errors import OptionError, option
from ..constraints import AnyLine, Clause, Clauses, Constraint, Count, Joined, Region
from ..model import SETTLED, Model
from ..variables import Variables
from .cardinality import CARDINALITY, SMALL, count_size, lower_count
from .connectivity import CONNECTIVITY
from .eager import CLAUSES_PER_CELL
from .lines import LINES, line_size, lower_line

_BLOCK = 20_000  # clauses that are held, and loaded, at a time


class Encoding(NamedTuple):
    """One choice for each switch between a puzzle and its formula."""

    cardinality: str = "totalizer2"
    connectivity: str = "lazy"
    lines: str = "order"
    redundant: tuple[str, ...] = ()
    presolve: bool = False


class Lowering(Variables):
    """Iterate over it for blocks of clauses, and for the constraints that `native` accepts.

    Afterwards `top` is the highest variable, and `lazy` has the regions that are left to cuts.
    """

    def __init__(
        self,
        model: Model,
        encoding: Encoding,
        native: Callable[[Constraint], bool] = lambda constraint: False,
    ) -> None:
        super().__init__(model.top)
        self.model = model
        self.lazy: list[Region] = []
        self._native = native
        self._cardinality = CARDINALITY[encoding.cardinality]
        self._connectivity = CONNECTIVITY[encoding.connectivity]
        self._lines = LINES[encoding.lines]

    def __iter__(self) -> Iterator[Constraint]:
        constraints = self.model.constraints
        natives = [type(each) is not Clauses and self._native(each) for each in constraints]
        lowered = list(compress(constraints, map(not_, natives)))
        for start in range(0, len(lowered), _BLOCK):
            self.reserve(sum(map(self._size, lowered[start : start + _BLOCK])))
        self.reserve(
            sum([len(x.literals) for x in compress(constraints, natives) if type(x) is Count])
        )
        rule, block = SETTLED, list(self.settled().clauses)
        regions = []
        for constraint, is_native in zip(constraints, natives):
            if block and (constraint.rule != rule or len(block) >= _BLOCK):
                yield from self._blocks(rule, block)
                block = []
            rule = constraint.rule
            if isinstance(constraint, Count):  # the commonest case
                if is_native:
                    yield constraint
                else:
                    block += lower_count(constraint, self._cardinality, self)
            elif isinstance(constraint, Clauses):
                block += constraint.clauses
            elif isinstance(constraint, Region):
                regions.append(constraint)
            elif is_native:
                yield constraint
            else:
                block += self.clauses_for(constraint)
        yield from self._blocks(rule, block)
        for region in regions:  # last, whether or not tuning adds constraints after the rules
            yield from self._lower_region(region)

    def _lower_region(self, region: Region) -> Iterator[Constraint]:
        if self._native(region):
            yield region
            return
        clauses = iter(self.clauses_for(region))
        while part := list(islice(clauses, _BLOCK)):
            yield from self._blocks(region.rule, part)

    def settled(self) -> Clauses:
        """The cells that presolve settled, as unit clauses."""
        return Clauses(SETTLED, list(zip(self.model.settled_literals)))

    def clauses_for(self, constraint: Count | AnyLine | Region) -> Iterable[Clause]:
        """One constraint's clauses. A region that is left to cuts has none."""
        if isinstance(constraint, Count):
            return lower_count(constraint, self._cardinality, self)
        if isinstance(constraint, AnyLine):
            return lower_line(constraint, self.model.known_of(constraint), self._lines, self)
        if isinstance(constraint, Joined) and not self._connectivity.takes_graphs:
            cause = "this connectivity knows only a grid's cells; choose another"
            raise OptionError(f"{constraint.rule}: {cause} with {option('connectivity')}")
        if self._connectivity.lower:
            return self._connectivity.lower(self.model, constraint, self)
        self.lazy.append(constraint)
        return ()

    def cuts(self, grid: str) -> list[Clause]:
        """Clauses against `grid` if a lazy region is disconnected in it."""
        find = self._connectivity.cuts
        return [cut for region in self.lazy for cut in find(self.model, region, grid)]

    def _blocks(self, rule: str, clauses: Sequence[Clause]) -> Iterator[Clauses]:
        for start in range(0, len(clauses), _BLOCK):
            yield Clauses(rule, clauses[start : start + _BLOCK])

    def _size(self, constraint: Constraint) -> int:
        if isinstance(constraint, Count):
            if (size := len(constraint.literals)) <= SMALL:
                return size
            return count_size(constraint, self._cardinality)
        if isinstance(constraint, Clauses):
            return len(constraint.clauses)
        if isinstance(constraint, AnyLine):
            return line_size(constraint, self.model.known_of(constraint))
        return CLAUSES_PER_CELL * len(self.model.cells) if self._connectivity.lower else 0
