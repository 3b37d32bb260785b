"""A model's literals and constraints in words. Rows, columns and blocks count from 1."""

from collections.abc import Sequence

from ..core.geometry import AXES, EMPTY, FILLED, place
from ..core.words import block_in_words
from .constraints import (
    AnyLine,
    Clause,
    Connected,
    Constraint,
    Count,
    Guard,
    Joined,
    Region,
    Subject,
)
from .model import Model


class Words:
    """Speaks of one model. `names` has what each variable means, as far as that is known yet."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.names = {variable: model.meaning(variable) for variable in range(1, model.top + 1)}
        #: The constraint that is being lowered.
        self.constraint: Constraint | None = None

    def literal(self, literal: int) -> str:
        """What it says that this literal is true."""
        if literal > 0:
            return self.names[literal]
        if -literal in self.model.cells:
            layout = self.model.layout
            return layout.statement(layout.place(self.model.cells.index(-literal)), EMPTY)
        return f"not ({self.names[-literal]})"

    def clause(self, clause: Clause) -> str:
        """What a clause says."""
        return ", or ".join(map(self.literal, clause)) or "this cannot be"

    def of(self, constraint: Count | AnyLine | Region) -> str:
        """What a constraint says."""
        if isinstance(constraint, Joined):
            rest = "are in one piece" if constraint.anchors is None else "each reach an anchor"
            return f"those of its {len(constraint.nodes)} places that are in the region {rest}"
        if isinstance(constraint, Connected):
            return f"the {'filled' if constraint.filled else 'empty'} cells are in one piece"
        if isinstance(constraint, AnyLine):
            runs = " ".join(map(block_in_words, constraint.runs, constraint.colours))
            said = f"{self.line(constraint.cells)} has {f'the runs {runs}' if runs else 'no runs'}"
        else:
            literals, low, high = constraint.literals, constraint.low, constraint.high
            amount = f"exactly {low}" if low == high else f"between {low} and {high}"
            if low != high and (low <= 0 or high >= len(literals)):
                amount = f"at most {high}" if low <= 0 else f"at least {low}"
            said = self.among(amount, literals, 0, len(literals))
        return self._if(constraint.when) + said

    def _if(self, guard: Guard) -> str:
        return f"if {' and '.join(map(self.literal, guard))}, then " if guard else ""

    # ---- Lines

    def line(self, cells: Sequence[int]) -> str:
        """A line's name, such as "row 3"."""
        if found := self._line_of(cells):
            return found
        return f"the line from '{self.literal(cells[0])}' to '{self.literal(cells[-1])}'"

    def along(self, cells: Sequence[int], index: int) -> str:
        """A place in a line, such as "column 5" in a row."""
        axis = (self._line_of(cells) or "").partition(" ")[0]
        return f"{ {'row': 'column', 'column': 'row'}.get(axis, 'cell') } {index + 1}"

    def _line_of(self, variables: Sequence[int]) -> str | None:
        model = self.model
        if variables and variables[0] in model.cells and model.layout.has_only_cells:
            for axis, index in zip(AXES, model.filled.position(variables[0])):
                line = model.filled.line(axis, index)
                if len(line) == len(variables) and (line == variables or [*line] == [*variables]):
                    return f"{axis} {index + 1}"
        return None

    # ---- Counts

    def among(self, amount: str, literals: Sequence[int], start: int, stop: int) -> str:
        """Say how many of `literals[start:stop]` are true, as in "at least 2 of ..."."""
        things, state, _ = self._subject(literals, start, stop)
        return f"{amount} of {things} {'is' if amount.endswith(' 1') else 'are'} {state}"

    def _subject(self, literals: Sequence[int], start: int, stop: int) -> Subject:
        is_whole, cells = stop - start == len(literals), self.model.cells
        part = f"the first {stop}" if start == 0 else f"numbers {start + 1} to {stop}"
        if subject := self._stated_subject(literals):
            return subject if is_whole else Subject(f"{part} of {subject.things}", subject.state)
        if literals and self.model.layout.has_only_cells:
            for sign, state in ((1, "filled"), (-1, "empty")):
                if all(sign * literal in cells for literal in literals):
                    return Subject(self._cells([sign * x for x in literals], start, stop), state)
        if is_whole or stop - start <= 2:
            listed = "; ".join(map(self.literal, literals[start:stop]))
            return Subject(f"the statements ({listed})", "true")
        first, last = self.literal(literals[start]), self.literal(literals[stop - 1])
        return Subject(f"the {stop - start} statements from '{first}' to '{last}'", "true")

    def _stated_subject(self, literals: Sequence[int]) -> Subject | None:
        count = self.constraint
        if not isinstance(count, Count) or count.subject is None:
            return None
        subject = count.subject
        # python-sat states a lower bound as an upper one on the negated literals.
        if literals and literals[0] == -count.literals[0]:
            return Subject(subject.things, f"not {subject.state}")
        return subject

    def _cells(self, cells: list[int], start: int, stop: int) -> str:
        is_whole, model = stop - start == len(cells), self.model
        owner = self._line_of(cells) or ("the grid" if cells == [*model.cells] else None)
        if owner and is_whole:
            return f"{owner}'s cells"
        if owner:
            part = f"first {stop} cells" if start == 0 else f"cells {start + 1} to {stop}"
            return f"{owner}'s {part}"
        if is_whole and model.answer.symbols == FILLED:
            for cell in model.neighbours[cells[0] - 1]:
                if [*model.neighbours[cell - 1]] == cells:
                    return f"the neighbours of {place(model.filled.position(cell))}"
        spots = [f"({r + 1}, {c + 1})" for r, c in map(model.filled.position, cells[start:stop])]
        if is_whole or len(spots) <= 4:
            return f"the cells {', '.join(spots)}"
        return f"the {len(spots)} counted cells from {spots[0]} to {spots[-1]}"
