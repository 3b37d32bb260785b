"""What a person sees in a Nurikabe, for steps: how the known part of each island can grow."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from ...core.clue import Clue
from ...core.geometry import Cell, distances, place
from ...core.puzzle import Puzzle
from ...kind.wording import Insight, Pattern, Phrase

_RULE = "islands"


class _Land(NamedTuple):
    """Cells that are known to be unshaded, and to hang together."""

    cells: list[Cell]
    #: The open cells beside them, and the shaded ones.
    exits: list[Cell]
    shore: list[Cell]


class Growth:
    """Finds what follows for the islands. `true` always has the known literals."""

    def __init__(self, puzzle: Puzzle, clues: Mapping[Cell, Any], land: Mapping[Cell, int]) -> None:
        self._puzzle, self._clues, self._land = puzzle, clues, land
        self._beside = puzzle.board.neighbours
        self._sizes = {cell: size for cell, size in clues.items() if isinstance(size, int)}

    def patterns(self) -> Iterator[Pattern]:
        """Yield one for each clue, which watches all near its island, and two for the rest."""
        for home in self._clues:
            near = distances(home, self._beside, self._sizes.get(home, len(self._land)) + 2)
            watches = [self._land[cell] for cell in near]
            yield Pattern(_RULE, partial(self._of_clue, home), self._clue_at(home), watches)
        yield Pattern(_RULE, self._strays, None, list(self._land.values()))
        yield Pattern(_RULE, self._out_of_reach)

    def _clue_at(self, home: Cell) -> Clue | None:
        return Clue("number", *home) if home in self._sizes else None

    def _name(self, home: Cell) -> str:
        return f"the {self._clues[home]} at {place(home)}"

    def _land_at(self, start: Cell, true: set[int]) -> _Land:
        found, seen = _Land([start], [], []), {start}
        for cell in found.cells:
            for other in self._beside(cell):
                if other not in seen:
                    seen.add(other)
                    literal = self._land[other]
                    is_land, is_sea = literal in true, -literal in true
                    (found.cells if is_land else found.shore if is_sea else found.exits).append(
                        other
                    )
        return found

    def _unshaded(self, cells: list[Cell]) -> list[int]:
        return [self._land[cell] for cell in cells]

    def _shaded(self, cells: list[Cell]) -> list[int]:
        return [-self._land[cell] for cell in cells]

    # ---- One island

    def _of_clue(self, home: Cell, true: set[int]) -> Iterator[Insight]:
        """Yield what follows for the island of one clue, the plainest first."""
        who, size = self._name(home), self._sizes.get(home)
        if self._land[home] not in true:
            yield Insight(
                [], [self._land[home]], Phrase(f"{who} {{is}} shaded", "a clue is land"), 1
            )
            return
        own = self._land_at(home, true)
        known = self._unshaded(own.cells)
        for other in own.cells[1:]:
            if other in self._clues:
                broken = f"{who} and {self._name(other)} {{are}} on one island"
                yield Insight(known, [], Phrase(broken, cells=[home, other]), 1)
        too_small = f"the island of {who} {{has}} too little room"
        if size and len(own.cells) > size:
            yield Insight(known, [], Phrase(f"the island of {who} {{is}} too large"), 1)
        elif len(own.cells) == size:
            if own.exits:
                so = f"the island of {who} is complete"
                phrase = Phrase(f"the island of {who} {{is}} too large", so)
                yield Insight(known, self._shaded(own.exits), phrase, 1)
            return
        elif size and len(own.exits) < 2:
            phrase = Phrase(too_small, f"the island of {who} has only one way to grow")
            yield Insight(known + self._shaded(own.shore), self._unshaded(own.exits), phrase, 1.5)
        for cell in own.exits:
            yield from self._beyond(cell, home, own, true)
        if size:
            yield from self._short_of_room(home, size, true, too_small)

    def _beyond(self, exit: Cell, home: Cell, own: _Land, true: set[int]) -> Iterator[Insight]:
        """Yield that a cell is shaded, if it would join an island to another, or to too much."""
        gained = list[Cell]()
        for cell in self._beside(exit):
            if self._land[cell] in true and cell not in own.cells and cell not in gained:
                gained += self._land_at(cell, true).cells
        known, who = self._unshaded(own.cells + gained), self._name(home)
        other = next((cell for cell in gained if cell in self._clues), None)
        if other:
            so = f"{{cell}} would join the islands of {who} and {self._name(other)}"
            yield Insight(known, [-self._land[exit]], Phrase("", so, [exit, home, other]), 1.5)
        elif len(own.cells) + 1 + len(gained) > self._sizes.get(home, len(self._land)):
            so = f"{{cell}} would make the island of {who} too large"
            yield Insight(known, [-self._land[exit]], Phrase("", so, [exit]), 2)

    def _short_of_room(
        self, home: Cell, size: int, true: set[int], broken: str
    ) -> Iterator[Insight]:
        reached, shore = [home], list[Cell]()
        for cell in reached:
            for other in self._beside(cell):
                if -self._land[other] in true:
                    shore.append(other)
                elif other not in reached:
                    reached.append(other)
            if len(reached) >= size:
                return
        yield Insight(self._shaded(shore), [], Phrase(broken), 2 + len(reached) / 2)

    # ---- Cells that no island can reach

    def _reach(self, true: set[int]) -> tuple[dict[Cell, int], list[int]]:
        """Return the cells that some island can still take in, and the literals that limit them."""
        islands = {home: self._land_at(home, true) for home in self._clues}
        reached: dict[Cell, int] = {}
        limits = {x for own in islands.values() for x in self._unshaded(own.cells) if x in true}
        for home, own in islands.items():
            taken = {
                x for y, other in islands.items() if y != home for x in (*other.cells, *other.exits)
            }
            left = dict.fromkeys(own.cells, self._sizes.get(home, len(self._land)) - len(own.cells))
            waiting = list(left)
            for cell in waiting:
                for other in self._beside(cell) if left[cell] > 0 else ():
                    if -self._land[other] in true:
                        limits.add(-self._land[other])
                    elif other not in left and other not in taken:
                        left[other] = left[cell] - 1
                        waiting.append(other)
            reached |= left
        return reached, sorted(limits)

    def _every_clue(self) -> list[tuple[str, Clue | None]]:
        return [
            (_RULE, None),
            *((_RULE, self._clue_at(home)) for home in self._sizes),
            ("connectivity", None),
        ]

    def _out_of_reach(self, true: set[int]) -> Iterator[Insight]:
        reached, limits = self._reach(true)
        far = [
            x
            for x, land in self._land.items()
            if x not in reached and true.isdisjoint((land, -land))
        ]
        if far:
            where = "{cell}" if len(far) == 1 else "some cells"
            so = f"no island can reach {where} without growing too large or touching another"
            phrase = Phrase("", so, far[:1], technique="out of reach", marks_premises=False)
            yield Insight(limits, self._shaded(far), phrase, 3, self._every_clue())

    def _strays(self, true: set[int]) -> Iterator[Insight]:
        """Yield what follows for unshaded cells that are joined to no clue yet."""
        islands = {home: self._land_at(home, true) for home in self._clues}
        owners = {cell: home for home, own in islands.items() for cell in own.cells}
        seen = set(owners)
        for cell, literal in self._land.items():
            if literal not in true or cell in seen:
                continue
            own = self._land_at(cell, true)
            seen.update(own.cells)
            if len(own.exits) < 2:
                known = self._unshaded(own.cells) + self._shaded(own.shore)
                so = "the unshaded cell {at cell} has only one way to a clue"
                phrase = Phrase("{cell} {is} cut off from every clue", so, [cell])
                yield Insight(known, self._unshaded(own.exits), phrase, 2, [("connectivity", None)])
            yield from self._beyond_reach(own, islands, owners, true)

    def _beyond_reach(
        self,
        stray: _Land,
        islands: Mapping[Cell, _Land],
        owners: Mapping[Cell, Cell],
        true: set[int],
    ) -> Iterator[Insight]:
        """Yield a contradiction if each island would grow too large on its way to some cells."""
        needed = dict.fromkeys(stray.cells, len(stray.cells))  # how much an island would gain
        waiting, known = list(needed), self._unshaded(stray.cells)
        for cell in waiting:
            for other in self._beside(cell):
                if other in owners:
                    own = islands[owners[other]].cells
                    if len(own) + needed[cell] <= self._sizes.get(own[0], len(self._land)):
                        return
                    known += [x for x in self._unshaded(own) if x in true]
                elif -self._land[other] in true:
                    known.append(-self._land[other])
                elif other not in needed:
                    needed[other] = needed[cell] + 1
                    waiting.append(other)
        phrase = Phrase("no island {can} reach {cell}", cells=stray.cells[:1], marks_premises=False)
        yield Insight(set(known), [], phrase, 3, self._every_clue())
