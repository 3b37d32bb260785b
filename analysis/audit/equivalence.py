"""One formula against one puzzle: look for a grid that only one of them allows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, islice, takewhile

from ...core.geometry import FILLED
from ...core.layout import Layout
from ...core.puzzle import Puzzle
from ...encoder.answer import Answer
from ...encoder.constraints import Clause, Clauses, Count
from ...encoder.lower.lowering import Lowering
from ...encoder.model import Model
from ...errors import plural
from ...kind.registry import as_kind
from ...rules.digits import Distinct
from ...solvers.checks import checked
from ...solvers.encoders import build_model
from ...solvers.entrance import PLAIN, open_search
from ...solvers.search.loop import Search, shrink
from ..encode.decoding import judged
from .cnf import Cnf
from .findings import Audit, Blamed
from .suspects import Target, suspects

_MOST_KEPT = 5  # grids of either sort
_AFTER_A_DIFFERENCE = 300  # more grids that are tested each way, for the other sort's sake


class Comparer:
    """Compares a formula with a puzzle. `cells` has their literal for each answer variable."""

    def __init__(self, puzzle: Puzzle, cnf: Cnf, cells: Sequence[int]) -> None:
        self.puzzle, self.cnf = puzzle, cnf
        self.answer = Answer(puzzle.answer_layout)
        # Cells take our numbers, and helpers follow with no gaps, which would cost a solver memory.
        self._ours = {sign * x: sign * v for v, x in enumerate(cells, 1) for sign in (1, -1)}
        self._clauses = list(map(self._renumbered, cnf.clauses))
        self.found = Audit(puzzle, warnings=(*cnf.warnings, *self._unmentioned(cells)))

    def _renumbered(self, clause: Clause) -> Clause:
        ours = self._ours
        for literal in clause:
            if literal not in ours:
                helper = len(ours) // 2 + 1
                ours[abs(literal)], ours[-abs(literal)] = helper, -helper
        return [ours[literal] for literal in clause]

    def _unmentioned(self, cells: Sequence[int]) -> Iterator[str]:
        mentioned = set(map(abs, chain.from_iterable(self._clauses)))
        if unused := [variable for variable in self.answer.variables if variable not in mentioned]:
            where = self.answer.layout.name(self.answer.position(unused[0]))
            first = f"{abs(cells[unused[0] - 1])}, for {where}"
            hint = (
                "; if yours are numbered otherwise, give a map" if isinstance(cells, range) else ""
            )
            yield f"no clause mentions {plural(len(unused), 'cell variable')}, first {first}{hint}"

    def _loaded(self, clauses: list[Clause], helpers: int = 0) -> Search:
        """A search whose grids have a mark for each answer variable, whatever a cell can hold."""
        model = Model(Layout(1, len(self.answer.variables)))
        model.several(len(self._ours) // 2 - model.top + helpers)
        model.side_from = 0  # every clause is the user's own
        model.require("theirs", iter(clauses))
        return Search(model, PLAIN)

    # ---- Finding a difference

    def findings(self, is_brief: bool) -> Iterator[Audit]:
        """Yield ever fuller audits. One that `is_brief` ends with the verdict, before any blame."""
        yield self.found
        with (
            open_search(self.puzzle) as solutions,
            self._loaded(self._clauses) as models,
            self._loaded(self._clauses) as judge,
        ):
            tests: dict[Iterator[str | None], Callable[[str], bool]] = {
                suspects(models, self._rules()): self._test_model,
                suspects(solutions, Target(self._clauses)): partial(self._test_solution, judge),
            }
            # They take turns, since one way may be easy where the other is hopeless.
            while tests and self.found.equivalent is None:
                for grids, test in list(tests.items()):
                    if (grid := next(grids, "")) == "":
                        del tests[grids]
                    elif grid is not None:
                        test(grid)
            yield self.found
            if is_brief and self.found.equivalent is False:
                return
            for grids, test in tests.items():
                for grid in takewhile(bool, islice(grids, _AFTER_A_DIFFERENCE)):
                    wants_more = test(str(grid))
                    yield self.found
                    if not wants_more:
                        break
        if self.found.missing:
            yield from self._blame(self.answer.layout.grid(self.found.missing[0]))
        elif not self.found.extra:  # so a cell that no clause mentions is rightly free
            yield Audit(self.puzzle, equivalent=True, warnings=self.cnf.warnings)

    def _rules(self) -> Target:
        model = build_model(self.puzzle, PLAIN.encoding)
        # No digit repeats. That each then occurs takes a pigeonhole proof, which is slow to find.
        own = {x.name for x in as_kind(self.puzzle).rules if isinstance(x, Distinct)}
        for i, x in enumerate(model.constraints):
            if (
                model.layout.is_full
                and isinstance(x, Count)
                and x.rule in own
                and len(x.literals) >= len(model.answer.symbols)
            ):
                model.constraints[i] = Clauses(
                    x.rule, [(-a, -b) for a, b in combinations(x.literals, 2)]
                )
        lowering = Lowering(model, PLAIN.encoding)
        clauses = [c for block in lowering if isinstance(block, Clauses) for c in block.clauses]
        return Target(clauses, list(map(model.graph_of, lowering.lazy)))

    def _test_model(self, marks: str) -> bool:
        """Note a model that the rule checker refuses. Returns whether more are wanted."""
        rows, broken = judged(self.puzzle, marks)
        found = self.found
        if broken and rows not in found.extra:
            violations = found.violations or tuple(broken)
            extra = (*found.extra, rows)
            self.found = replace(found, equivalent=False, extra=extra, violations=violations)
        return len(self.found.extra) < _MOST_KEPT

    def _test_solution(self, judge: Search, grid: str) -> bool:
        """Note a solution that their formula refuses. Returns whether more are wanted."""
        rows, found = checked(self.puzzle, grid, "the audit's solver").rows, self.found
        if judge.find(self.answer.literals(grid)) is None and rows not in found.missing:
            self.found = replace(found, equivalent=False, missing=(*found.missing, rows))
        return len(self.found.missing) < _MOST_KEPT

    # ---- Blame

    def _blame(self, grid: str) -> Iterator[Audit]:
        """Clauses that together exclude the solution, and of which none can be spared."""
        true = set(self.answer.literals(grid))
        unmet = {
            i: [literal for literal in clause if -literal not in true]
            for i, clause in enumerate(self._clauses)
            if true.isdisjoint(clause)
        }
        if false := [i for i, rest in unmet.items() if not rest]:
            yield self._blaming([min(false, key=lambda i: len(self._clauses[i]))], True)
            return
        search, owners = self._switchable(unmet)
        with search:
            search.find(list(owners))
            core = [owners[selector] for selector in sorted(search.core(list(owners)))]
        yield self._blaming(core, False)
        search, owners = self._switchable({i: unmet[i] for i in core})  # far quicker to call
        with search:
            for part in shrink(search, list(owners)):
                core = [owners[selector] for selector in part]
        yield self._blaming(core, True)

    def _switchable(self, clauses: dict[int, list[int]]) -> tuple[Search, dict[int, int]]:
        """A search in which each clause holds under a selector, and the selectors' clauses."""
        owners = dict(enumerate(clauses, len(self._ours) // 2 + 1))
        guarded: list[Clause] = [(*clauses[i], -selector) for selector, i in owners.items()]
        return self._loaded(guarded, len(owners)), owners

    def _blaming(self, indices: Sequence[int], is_minimal: bool) -> Audit:
        blame = tuple(map(self._blamed, sorted(indices)))
        return replace(self.found, blame=blame, blame_is_minimal=is_minimal)

    def _blamed(self, index: int) -> Blamed:
        answer, written = self.answer, tuple(self.cnf.clauses[index])
        words, cells = [], []
        for theirs, ours in zip(written, self._clauses[index]):
            name, is_negated = f"helper {abs(theirs)}", theirs < 0
            if abs(ours) in answer.variables:
                cells.append(cell := answer.position(abs(ours)))
                symbol = answer.symbols[(abs(ours) - 1) % len(answer.symbols)]
                name = f"r{cell[0] + 1}c{cell[1] + 1}" + (f"={symbol}" if symbol != FILLED else "")
                is_negated = ours < 0
            words.append(("not " if is_negated else "") + name)
        line = self.cnf.lines[index] if self.cnf.lines else None
        return Blamed(index + 1, line, written, " or ".join(words) or "false", tuple(cells))
