"""A comparison's tables for a paper. A cell holds one value, or is empty if there is none."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median, median_low, stdev

from ..views.tables import Table, Tables
from .results import Row
from .scoring import VIRTUAL_BEST, PuzzleKey, Scoreboard, puzzle_key

Line = tuple[object, ...]
Sizes = dict[str, list[PuzzleKey]]

_SCORE = ("puzzles", "solved", "refused", "PAR-2 (s)", "median (s)")
_SPREAD = ("runs", "fastest (s)", "median (s)", "slowest (s)", "deviation (s)")
_FORMULA = ("variables", "clauses", "native_constraints")
_MOST_SIZES = 12
_BANDS = [side * side for side in (5, 10, 15, 20, 25, 30, 40, 50, 100, 300, 1000)]  # cells


def paper_tables(board: Scoreboard) -> Tables:
    """The tables, by the names that their files get."""
    kinds = sorted(board.alike)
    sizes = {kind: _sizes(row for row in board.rows if row["kind"] == kind) for kind in kinds}
    score, spread = (
        [x.replace("(s)", f"({board.measure.unit})") for x in own] for own in (_SCORE, _SPREAD)
    )
    return Tables(
        ranking=Table(
            "Ranking",
            ("kind", "rank", "configuration", *score, "same formula as"),
            [(kind, *line) for kind in kinds for line in _ranking(board, kind)],
        ),
        sizes=Table(
            "By size",
            ("kind", "size", "configuration", *score),
            [(kind, *line) for kind in kinds for line in _by_size(board, kind, sizes[kind])],
        ),
        spread=Table(
            "Spread over repeats",
            ("kind", "configuration", *spread),
            [(kind, *line) for kind in kinds for line in _spread(board, kind)],
        ),
        formulas=Table(
            "Median formula sizes",
            ("kind", "size", "configuration", "puzzles", "variables", "clauses", "native"),
            [(kind, *line) for kind in kinds for line in _formulas(board, sizes[kind])],
        ),
    )


def _sizes(rows: Iterable[Row]) -> Sizes:
    """The puzzles of each size, from the smallest. Many sizes are gathered into bands."""
    shapes = {puzzle_key(row): (row["height"], row["width"]) for row in rows}
    is_banded = len(set(shapes.values())) > _MOST_SIZES
    sizes: Sizes = {}
    for puzzle in sorted(shapes, key=lambda p: (shapes[p][0] * shapes[p][1], shapes[p])):
        height, width = shapes[puzzle]
        band = next((most for most in _BANDS if height * width <= most), height * width)
        name = f"up to {band} cells" if is_banded else f"{height}x{width}"
        sizes.setdefault(name, []).append(puzzle)
    return sizes


def _score(board: Scoreboard, label: str, puzzles: Sequence[PuzzleKey]) -> Line:
    """With a refusal there is no time: the rest alone would flatter, and a penalty would wrong."""
    scores = [board.scores[label][puzzle] for puzzle in puzzles]
    times = [score.seconds for score in scores]
    refused = sum(puzzle not in board.timed[label] for puzzle in puzzles)
    averages = ("", "") if refused else map(board.measure.written, (fmean(times), median(times)))
    return len(scores), sum(score.solved for score in scores), refused, *averages


def _ranking(board: Scoreboard, kind: str) -> Iterator[Line]:
    """Only those that were timed on the most complete set of puzzles have a rank."""
    puzzles = {
        label: [puzzle for puzzle, score in scores.items() if score.kind == kind]
        for label, scores in board.scores.items()
    }
    most = max([set(puzzles[first]) for first in board.alike[kind]], key=len)

    def is_ranked(label: str) -> bool:
        return set(puzzles[label]) == most <= board.timed[label].keys()

    def order(label: str) -> tuple[bool, float]:
        return not is_ranked(label), fmean(board.scores[label][p].seconds for p in puzzles[label])

    for place, first in enumerate(sorted(board.alike[kind], key=order), 1):
        rank, score = place if is_ranked(first) else "", _score(board, first, puzzles[first])
        for label in board.alike[kind][first]:
            yield rank, label, *score, "" if label == first else first
    if VIRTUAL_BEST in puzzles:
        yield "", VIRTUAL_BEST, *_score(board, VIRTUAL_BEST, puzzles[VIRTUAL_BEST]), ""


def _by_size(board: Scoreboard, kind: str, sizes: Sizes) -> Iterator[Line]:
    for size, puzzles in sizes.items():
        for label in board.alike[kind]:
            if given := [puzzle for puzzle in puzzles if puzzle in board.scores[label]]:
                yield size, label, *_score(board, label, given)


def _spread(board: Scoreboard, kind: str) -> Iterator[Line]:
    """Each figure is worked out for each repeated puzzle, and then averaged."""
    for label in board.alike[kind]:
        repeated: dict[PuzzleKey, list[float]] = {}
        for puzzle in (p for p, score in board.timed[label].items() if score.kind == kind):
            runs = [
                run for rows in board.group_rows(label, puzzle) for run in board.run_scores(rows)
            ]
            if len(runs) > 1:
                repeated[puzzle] = [run.seconds for run in runs]
        if times := repeated.values():
            fastest, slowest, deviation = (fmean(map(f, times)) for f in (min, max, stdev))
            middle = fmean(board.scores[label][puzzle].seconds for puzzle in repeated)
            figures = map(board.measure.written, (fastest, middle, slowest, deviation))
            yield label, sum(map(len, times)), *figures


def _formulas(board: Scoreboard, sizes: Sizes) -> Iterator[Line]:
    """A run that ended before its formula was whole, or that needed none, counted no variables."""
    for size, puzzles in sizes.items():
        for label in board.runs:
            runs = (row for puzzle in puzzles for row in board.runs[label].get(puzzle, ()))
            whole = {puzzle_key(row): row["stats"] for row in runs if row["stats"].get("variables")}
            if whole:
                medians = (median_low(s.get(key, 0) for s in whole.values()) for key in _FORMULA)
                yield size, label, len(whole), *medians
