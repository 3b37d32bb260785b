"""A local search for a large board's fleet, in NumPy. Its result is only ever a guess.

Each ship in turn is taken out and put back where it costs least, with a little noise. The cost is
the squared error of the tallies, plus a *price* on each line, which rises while the line is too
full and falls while it is too empty. Without prices, the long ships freeze in the wrong places.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import Battleships

Floats = NDArray[np.float64]

_NEVER = 1e4  # the cost of touching another ship, or of going against a shot
_NOISE, _DRAWS = 0.2, 4096
_KEPT = 0.93  # the share of a price that outlasts a sweep
_REWARD = 4  # for covering a known ship cell; it rises by one for each sweep that leaves it bare
_LEFT_OUT = (6, 12)  # ships; a solver is lost among many more, since it cannot add up tallies


class _Position(NamedTuple):
    """Where a ship lies: along which row, or which column if it is upright, and from where."""

    length: int
    upright: int
    line: int
    start: int

    def cells(self, grid: NDArray[Any], margin: int = 0) -> NDArray[Any]:
        """The part of a grid that the ship covers; with a margin, in a grid that has one too."""
        length, upright, line, start = self
        lines = grid.T if upright else grid
        return lines[line : line + 1 + 2 * margin, start : start + length + 2 * margin]


def shuffled_grids(puzzle: Battleships, known: str, sweeps: int, seed: int) -> Iterator[str]:
    """If so many sweeps meet all the tallies: `known` with that fleet, less its shortest ships."""
    shuffle = _Shuffle(puzzle, known, Random(seed))
    for _ in range(sweeps):
        if shuffle.sweep():
            continue
        for left_out in _LEFT_OUT:
            grid = np.pad(np.array(list(known)).reshape(puzzle.height, puzzle.width), 1)
            for berth in list(shuffle.berths.values())[:-left_out]:
                berth.cells(grid, margin=1).fill(".")
                berth.cells(grid[1:, 1:]).fill("#")
            yield "".join(grid[1:-1, 1:-1].ravel().tolist())
        return


class _Shuffle:
    """The fleet, longest ship first, and what each line and cell costs as it lies now."""

    def __init__(self, puzzle: Battleships, known: str, random: Random) -> None:
        height, width = puzzle.height, puzzle.width
        self._random, self._fleet = random, sorted(puzzle.sizes, reverse=True)
        self.berths: dict[int, _Position] = {}
        self._excess = -np.array(puzzle.rows + puzzle.cols, float)
        self._prices = np.zeros(height + width)
        self._axes = slice(0, height), slice(height, None)

        cells = np.array(list(known)).reshape(height, width)
        self._shown = cells == "#"
        self._padded = np.pad(_NEVER * (cells == ".") - _REWARD * self._shown, 1)
        self._tolls = self._padded[1:-1, 1:-1]  # what a ship pays for each of its cells
        middles = np.array([list(row) for row in puzzle.given_rows]) == "m"
        self._options = {
            length: [
                _options(length, self._shown, middles),
                _options(length, self._shown.T, middles.T),
            ]
            for length in set(self._fleet)
        }
        # Gumbel noise: the least of the noisy costs is then a draw from the Boltzmann distribution.
        draws = np.frombuffer(random.randbytes(2 * (_DRAWS + cells.size)), np.uint16)
        self._noise = _NOISE * np.log(-np.log((draws + 0.5) / 2**16))

    def sweep(self) -> int:
        """Move each ship once. Return by how many cells the tallies and the shots are missed."""
        bare = self._shown.copy()
        for ship, length in enumerate(self._fleet):
            if ship in self.berths:
                self._place(self.berths[ship], -1)
            _, berth = min(self._cheapest(length))
            self._place(berth, 1)
            self.berths[ship] = berth
            berth.cells(bare).fill(False)
        self._prices = _KEPT * self._prices + self._excess
        self._tolls -= bare
        return int(abs(self._excess).sum() + bare.sum())

    def _cheapest(self, length: int) -> Iterator[tuple[float, _Position]]:
        """The best berth along a row, and the best down a column."""
        slopes = 2 * self._excess + self._prices
        for upright, (windows, barred) in enumerate(self._options[length][: 1 + (length > 1)]):
            if barred.size:
                along, across = slopes[self._axes[upright]], slopes[self._axes[1 - upright]]
                costs = ((self._tolls.T if upright else self._tolls) + across) @ windows
                costs += barred + length * along[:, None]
                first = self._random.randrange(_DRAWS)
                noisy = costs.ravel() + self._noise[first : first + costs.size]
                best = int(noisy.argmin())
                yield noisy[best], _Position(length, upright, *divmod(best, costs.shape[1]))

    def _place(self, berth: _Position, sign: int) -> None:
        length, upright, line, start = berth
        self._excess[self._axes[upright]][line] += sign * length
        self._excess[self._axes[1 - upright]][start : start + length] += sign
        berth.cells(self._padded, 1)[:] += sign * _NEVER


def _options(
    length: int, shown: NDArray[np.bool_], middles: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """For ships along rows: a matrix that sums over each one's cells, and what shots charge it."""
    width = shown.shape[1]
    starts = max(0, width - length + 1)
    windows = np.tri(width, starts) - np.tri(width, starts, -length)
    wider = np.tri(width + 2, starts) - np.tri(width + 2, starts, -length - 2)
    padded = np.pad(shown, 1).astype(float)
    touched = (padded[:-2] + padded[1:-1] + padded[2:]) @ wider - shown @ windows
    return windows, _NEVER * (touched + middles[:, :starts] + middles[:, length - 1 :])
