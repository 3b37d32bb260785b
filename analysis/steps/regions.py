"""What follows from a region's being in one piece. Sets of cells are the bits of an integer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...encoder.constraints import Connected, Joined, Region
from ...encoder.model import Model
from .sources import Inference, Source


class RegionSource(Source):
    """Cells that are cut off lie outside the region, and a cell on its only way lies inside.

    An inference's premises begin with the region's cells that it is about: the one that would be
    cut off, if there is one, and then one of the rest.
    """

    constraint: Region

    def __init__(self, constraint: Region, literal_at: dict[int, int]) -> None:
        super().__init__(constraint)
        self._literal_at = literal_at
        self._inside = {literal: 1 << at for at, literal in self._literal_at.items()}
        self._outside = {-literal: bit for literal, bit in self._inside.items()}
        self._all = sum(self._inside.values())

    def cells(self, literals: Iterable[int]) -> tuple[int, int]:
        """The cells that these literals put inside the region, and those that they put outside."""
        inside = outside = 0
        for literal in literals:
            inside |= self._inside.get(literal, 0)
            outside |= self._outside.get(literal, 0)
        return inside, outside

    def cut_off(self, inside: int, outside: int) -> Inference | None:
        """Infer that some open cells cannot be reached, or that a cell of the region cannot."""
        room = self._all & ~outside
        reached = self._flood(inside & -inside, room)
        if not inside or reached == room:
            return None
        if inside & ~reached:
            return Inference(self, self._parting(inside, reached, room))
        piece = self._flood((rest := room ^ reached) & -rest, room)
        premises = [*self._literals(inside & -inside), *self._wall(piece, outside)]
        return Inference(self, premises, [-literal for literal in self._literals(piece)])

    def bridges(self, inside: int, outside: int) -> Iterator[Inference]:
        """For each open cell without which the region would fall apart: that it lies inside."""
        room = self._all & ~outside
        for bit in _bits(self._narrows(room) & ~inside if inside else 0):
            reached = self._flood(inside & -inside, room ^ bit)
            if inside & ~reached:
                (literal,) = self._literals(bit)
                premises = [x for x in self._parting(inside, reached, room ^ bit) if x != -literal]
                yield Inference(self, premises, [literal])

    def effort(self, inference: Inference) -> float:
        """The longer the wall, the harder it is to see."""
        return 2 + len(inference.premises) / 2

    def _parting(self, inside: int, reached: int, room: int) -> list[int]:
        """A cell of the smaller of two pieces, one of the larger, and the smaller one's wall."""
        other = self._flood((rest := inside & ~reached) & -rest, room)
        small, large = sorted((other, reached), key=int.bit_count)
        firsts = ((own := piece & inside) & -own for piece in (small, large))
        return [
            *(x for bit in firsts for x in self._literals(bit)),
            *self._wall(small, self._all ^ room),
        ]

    def _wall(self, piece: int, outside: int) -> list[int]:
        """The cells beside a piece, less those that it surrounds."""
        wall = self._beside(piece) & outside & self._beside(self._all ^ piece)
        return [-literal for literal in self._literals(wall)]

    def _narrows(self, room: int) -> int:
        """Cells among which to look for bridges. Any other is found by supposing it outside."""
        return 0

    def _beside(self, cells: int) -> int:
        raise NotImplementedError

    def _flood(self, reached: int, room: int) -> int:
        front = reached
        while front := self._beside(front) & room & ~reached:
            reached |= front
        return reached

    def _literals(self, cells: int) -> list[int]:
        return [self._literal_at[bit.bit_length() - 1] for bit in _bits(cells)]


class _GridSource(RegionSource):
    def __init__(self, constraint: Connected, model: Model) -> None:
        region = (model.filled if constraint.filled else model.empty).literals
        super().__init__(constraint, {i + i // model.width: x for i, x in enumerate(region)})
        self._stride = stride = model.width + 1  # a spare bit keeps a step from wrapping round
        self._ring = (-stride, 1 - stride, 1, 1 + stride, stride, stride - 1, -1, -1 - stride)

    def _narrows(self, room: int) -> int:
        """The cells whose free neighbours are not all joined by going round them."""
        ring = [room >> step if step > 0 else room << -step for step in self._ring]
        once = twice = 0
        for side, corner, following in zip(ring[::2], ring[1::2], [*ring[2::2], ring[0]]):
            ends_here = side & ~(corner & following)
            once, twice = once | ends_here, twice | once & ends_here
        return twice & room

    def _beside(self, cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << self._stride | cells >> self._stride

    def _flood(self, reached: int, room: int) -> int:
        stride, before = self._stride, 0
        while reached != before:
            before = reached
            reached |= (reached << stride | reached >> stride | reached >> 1) & room
            reached |= ((reached + room) ^ room) & room  # a carry runs along each row
        return reached


class _GraphSource(RegionSource):
    """A board's graph has few different steps between neighbours' indices, so each is one shift."""

    def __init__(self, constraint: Joined) -> None:
        super().__init__(constraint, dict(enumerate(constraint.nodes)))
        self._anchors = constraint.anchors
        self._steps = defaultdict[int, int](int)
        for i, others in enumerate(constraint.neighbours):
            for j in others:
                self._steps[j - i] |= 1 << i

    def cut_off(self, inside: int, outside: int) -> Inference | None:
        if self._anchors is None:
            return super().cut_off(inside, outside)
        room = self._all & ~outside
        if not (rest := room ^ self._flood(sum(1 << i for i in self._anchors) & room, room)):
            return None
        seed = rest & inside or rest
        piece = self._flood(seed & -seed, room)
        wall = self._wall(piece, outside)
        if own := piece & inside:
            return Inference(self, [*self._literals(own & -own), *wall])
        return Inference(self, wall, [-literal for literal in self._literals(piece)])

    def _wall(self, piece: int, outside: int) -> list[int]:
        """A cell that the piece surrounds may be an anchor, so it counts too."""
        return [-literal for literal in self._literals(self._beside(piece) & outside)]

    def _beside(self, cells: int) -> int:
        beside = 0
        for step, starts in self._steps.items():
            beside |= (cells & starts) << step if step > 0 else (cells & starts) >> -step
        return beside


def source_for(region: Region, model: Model) -> RegionSource:
    """The source of conclusions from a region."""
    return _GraphSource(region) if isinstance(region, Joined) else _GridSource(region, model)


def _bits(cells: int) -> Iterator[int]:
    while cells:
        yield (bit := cells & -cells)
        cells ^= bit
