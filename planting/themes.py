"""Puzzles whose clues stand where a setter wants them: symmetric, on a mask, or few.

Where any cell can hold a clue, it may be enough to start from all the clues, and take them away an
orbit at a time. Otherwise this is a local search. A few clues near a place in doubt lose their
values, or move, and a solver finds a new solution from which they are read again. The change is
kept if it leaves no more places in doubt, that is, open to a second solution.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from math import dist, inf, log
from typing import Any, NamedTuple

from ..core.board import board_of
from ..core.clue import Clue
from ..core.geometry import UNKNOWN, Cell
from ..core.puzzle import Puzzle, Solution
from ..core.symmetry import orbit_of
from ..core.words import indefinite
from ..errors import InputError, NotFoundError, OptionError
from ..kind.cell_layers import InCells, Marks, Numbers
from ..kind.kind import Kind
from ..kind.making import Planter, Request, Strategy
from ..kind.registry import as_kind
from ..solvers.entrance import open_search
from ..solvers.search.loop import OutOfConflicts
from .general import droppable, without_spare

_BOARDS, _CHANGES = 20, 400  # and the changes are those on each board, after the last gain
_FRESH_BOARDS = 25  # that are tried as they are planted, before any search
_CONFLICTS = 2000  # for one call of the solver


class Theme(NamedTuple):
    """A `symmetry` of the clues' places, a `mask` of just those places, and their `most`."""

    symmetry: str | None = None
    mask: frozenset[Cell] | None = None
    most: int | None = None


def layer_in_cells(kind: type[Kind]) -> InCells[Any] | None:
    """Return the layer whose clues a theme places, or None if it places given cells."""
    if kind.has_given_table:
        return None
    layers = [x for x in kind.layers if isinstance(x, InCells) and x.is_required]
    if len(layers) == 1 and layers[0].is_dense:
        cause = f"{indefinite(kind.kind)} has a clue in every cell"
        raise OptionError(f"{cause}, so it takes no mask or number of clues")
    if len(layers) == 1 and not getattr(layers[0], "rooms", None) and kind.takes_themes:
        return layers[0]
    if not layers and kind.gives_cells():
        return None
    cause = f"the clues of {indefinite(kind.kind)} do not stand in cells of their own"
    raise OptionError(f"{cause}, so it takes no symmetry, mask or number of clues")


class _Draft(NamedTuple):
    """A solution whose puzzle has clues at some of the wanted `places`, and at no others."""

    made: Solution
    places: frozenset[Cell]
    #: The wanted places that can hold no clue in this solution.
    lacking: frozenset[Cell]
    #: The places of the answer at which another solution differs.
    doubt: Sequence[Cell]

    @property
    def cost(self) -> int:
        return 20 * len(self.lacking) + len(self.doubt)


class Themed(Strategy):
    """The generator for one kind, one size and one theme."""

    def __init__(self, kind: type[Kind], request: Request, theme: Theme) -> None:
        self._theme, self._random, self._request = theme, request.random, request
        self._layer = layer = layer_in_cells(kind)
        size = layer.table_size(request.board) if layer else (request.height, request.width)
        self._orbits = {x: orbit_of(x, theme.symmetry, *size) for x in board_of(*size).cells}
        #: Whether a clue is part of the board, as an island is, and so cannot just be left out.
        self._shapes_board = bool(layer and (layer.marks_cell or not layer.noun))

    # ---- The clues in cells

    def _entries(self, puzzle: Puzzle) -> Mapping[Cell, Any]:
        return self._layer.entries(puzzle) if self._layer else puzzle.givens

    def _with_entries(self, puzzle: Puzzle, entries: Mapping[Cell, Any]) -> Puzzle:
        if self._layer:
            return self._layer.with_entries(puzzle, entries)
        return puzzle.replace(grid=None, size=(puzzle.height, puzzle.width)).with_givens(entries)

    def _with_all_clues(self, made: Solution) -> Puzzle:
        full = as_kind(made.puzzle).with_clues(made.rows, self._request).puzzle
        return full if self._layer else full.revealing(made.rows, self._orbits)

    def _draft(self, made: Solution, places: Iterable[Cell], bound: float = inf) -> _Draft:
        """Return the solution with its clues at these places. Above a `bound`, costs are rough."""
        full, wanted = self._with_all_clues(made), frozenset(places)
        entries = {cell: x for cell, x in self._entries(full).items() if cell in wanted}
        own = Solution(self._with_entries(full, entries), made.rows)
        lacking = wanted.difference(entries)
        if own.puzzle.check(own.rows):
            raise InputError("a clue has gone that the solution needs")
        return _Draft(own, wanted, lacking, _doubt(own, bound - 20 * len(lacking)))

    # ---- The search

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        for _ in range(_BOARDS):
            draft = self._best_fresh(planter)
            if draft is None:
                continue
            draft = self._improved(draft)
            while not draft.cost and len(draft.places) > (self._theme.most or inf):
                draft = self._improved(self._with_one_fewer(draft))
            if not draft.cost:
                return self._tidied(draft.made)
        raise NotFoundError(
            "no unique puzzle with such clues was found; allow more, or try another seed"
        )

    def _best_fresh(self, planter: Planter) -> _Draft | None:
        """Return the best first draft of a few planted boards, if any has one."""
        best, found = None, 0
        for _ in range(_FRESH_BOARDS):
            with suppress(InputError, OutOfConflicts):
                draft = self._first_draft(planter(), best.cost if best else inf)
                best, found = draft if not best or draft.cost < best.cost else best, found + 1
                if not best.cost or (self._shapes_board and found == 3):
                    break
        return best

    def _first_draft(self, planted: Solution, bound: float) -> _Draft:
        mask = self._theme.mask
        if self._shapes_board:
            places = mask or self._symmetric(self._entries(planted.puzzle))
            if places == self._entries(planted.puzzle).keys():
                return self._draft(planted, places, bound)
            return self._refilled(planted, places, places, bound)
        if mask:
            return self._draft(planted, mask, bound)
        possible = self._entries(self._with_all_clues(planted)).keys()
        draft = self._draft(planted, (x for x in possible if self._orbits[x] <= possible), bound)
        if draft.cost:
            return draft
        thinned = self._tidied(draft.made)
        return _Draft(thinned, frozenset(self._entries(thinned.puzzle)), frozenset(), ())

    def _symmetric(self, cells: Collection[Cell]) -> frozenset[Cell]:
        """Return the orbits of those cells that come first in their own."""
        firsts = (cell for cell in cells if cell == min(self._orbits[cell]))
        return frozenset().union(*map(self._orbits.__getitem__, firsts))

    def _improved(self, draft: _Draft) -> _Draft:
        best, idle = draft.cost, 0
        while draft.cost and idle < _CHANGES:
            idle += 1
            bound = draft.cost - 1.5 * log(1 - self._random.random())  # a small loss may pass
            with suppress(InputError, OutOfConflicts):
                changed = self._changed(draft, bound)
                draft = changed if changed.cost <= bound else draft
            if draft.cost < best:
                best, idle = draft.cost, 0
        return draft

    def _changed(self, draft: _Draft, bound: float) -> _Draft:
        """Return a draft that differs near one of this one's faults."""
        random, layout = self._random, draft.made.puzzle.answer_layout
        if draft.lacking:
            centre = random.choice(sorted(draft.lacking))
        else:
            r, c = random.choice(draft.doubt or layout.places)
            centre = (r, c) if layout.has_only_cells else (r // 2, c // 2)
        places = draft.places
        if not self._theme.mask and random.random() < 0.4:
            places = self._moved(places, centre)
            if not self._shapes_board:
                return self._draft(draft.made, places, bound)
        nearest = sorted(places, key=lambda x: (dist(x, centre) + 4 * random.random(), x))
        freed = {*nearest[: random.choice((1, 2, 2, 3, 4))], *(places - draft.places)}
        for cell in sorted(places ^ draft.places) if self._shapes_board else ():
            freed.update(sorted(places, key=lambda x: (dist(x, cell), x))[:3])
        return self._refilled(
            draft.made,
            places,
            freed | draft.lacking,
            bound,
            centre if places == draft.places else None,
        )

    def _moved(self, places: frozenset[Cell], centre: Cell) -> frozenset[Cell]:
        """Return the places with an orbit more near the centre, and if need be one fewer."""
        random = self._random
        cell = min(self._orbits, key=lambda x: dist(x, centre) + 2 * random.random())
        moved = places ^ self._orbits[cell]
        most = max(self._theme.most or inf, len(places))
        while len(moved) > most:
            moved -= self._orbits[random.choice(sorted(moved))]
        return moved or places

    def _refilled(
        self,
        made: Solution,
        places: Collection[Cell],
        freed: Collection[Cell],
        bound: float = inf,
        unlike_at: Cell | None = None,
    ) -> _Draft:
        """Return a draft from a new solution, which keeps the clues that are not `freed`."""
        old, random = self._entries(made.puzzle), self._random
        entries = {cell: old[cell] for cell in places if cell in old and cell not in freed}
        entries |= {cell: self._any_entry() for cell in sorted(freed)} if self._layer else {}
        loose = self._with_entries(made.puzzle, entries)
        loose = loose.without([x for x in loose.clues() if (x.row is None) != (x.col is None)])
        layout = loose.answer_layout
        with open_search(loose) as search:
            search.begin_near(layout.grid(made.rows))
            assumed = []
            if unlike_at:
                near = layout.of_cell(unlike_at)
                r, c = min(layout.places, key=lambda x: dist(x, near) + 3 * random.random())
                assumed = [-search.model.literal((r, c), made.rows[r][c])]
            grid = search.find(assumed, _CONFLICTS)
        if grid is None:
            raise InputError("these clues allow no other solution")
        return self._draft(Solution(loose, layout.rows(grid)), places, bound)

    def _any_entry(self) -> Any:
        """Return what keeps a cell for a clue whose value is yet to be found."""
        if isinstance(self._layer, Marks):
            return self._random.choice(list(self._layer.names))
        return UNKNOWN if isinstance(self._layer, Numbers) else None

    def _with_one_fewer(self, draft: _Draft) -> _Draft:
        """Return the best of a few drafts that lack one orbit, or else one that is given up."""
        drafts = []
        for cell in self._random.choices(sorted(draft.places), k=8):
            places = draft.places - self._orbits[cell]
            with suppress(InputError, OutOfConflicts):
                if self._shapes_board:
                    near = sorted(
                        places, key=lambda x: (min(dist(x, y) for y in self._orbits[cell]), x)
                    )
                    drafts.append(self._refilled(draft.made, places, near[:6]))
                else:
                    drafts.append(self._draft(draft.made, places))
        return min(drafts, key=lambda x: x.cost, default=draft._replace(lacking=draft.places))

    def _tidied(self, made: Solution) -> Solution:
        """Take away the spare clues, an orbit at a time, as far as the theme allows."""
        groups: dict[object, list[Clue]] = {}
        for clue in droppable(made.puzzle):
            is_in_cell = clue.type == (self._layer.noun if self._layer else "given")
            if not (is_in_cell and self._theme.mask):
                groups.setdefault(self._orbits[clue.cell] if is_in_cell else clue, []).append(clue)
        return without_spare(made, self._random.sample(list(groups.values()), len(groups)))

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        places = frozenset(self._entries(made.puzzle))
        draft, theme = _Draft(made, places, frozenset(), stuck), self._theme
        with suppress(InputError, OutOfConflicts):
            changed = self._changed(draft, 0)
            if not changed.lacking and len(changed.places) <= (theme.most or inf):
                return changed.made
        return made


def _doubt(made: Solution, bound: float) -> list[Cell]:
    """Return the places at which some other solution differs, or more than `bound` of them."""
    layout = made.puzzle.answer_layout
    own, differing = layout.grid(made.rows), set[int]()
    with open_search(made.puzzle) as search:
        kept = [search.model.showing(symbol).literals[i] for i, symbol in enumerate(own)]
        while len(differing) <= bound and len(differing) < len(kept):
            search.engine.add([[-literal for i, literal in enumerate(kept) if i not in differing]])
            rival = search.find(conflicts=_CONFLICTS)
            if rival is None:
                break
            differing.update(i for i, symbol in enumerate(rival) if symbol != own[i])
    return list(map(layout.place, sorted(differing)))
