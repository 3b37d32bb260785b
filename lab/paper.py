"""A comparison's tables for a paper. A cell holds one value, or is empty if there is none."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from statistics import fmean, median, median_low, stdev

from ..views.tables import Table, Tables
from .bootstrap import mean_of
from .conclusion import contrast
from .results import Row
from .scoring import VIRTUAL_BEST, PuzzleKey, Scoreboard, puzzle_key

Line = tuple[object, ...]
#: Puzzles under the name of what they have in common.
Classes = dict[str, list[PuzzleKey]]

_SCORE = ("puzzles", "solved", "refused", "PAR-2 (s)", "median (s)")
_INTERVALS = ("PAR-2 low", "PAR-2 high", "ratio", "ratio low", "ratio high")
_SPREAD = ("runs", "fastest (s)", "median (s)", "slowest (s)", "deviation (s)")
_FORMULA = ("variables", "clauses", "native_constraints")
_MOST_SIZES = 12
_BANDS = [side * side for side in (5, 10, 15, 20, 25, 30, 40, 50, 100, 300, 1000)]  # cells


def paper_tables(board: Scoreboard) -> Tables:
    """The tables, by the names that their files get. One that would have no row is left out."""
    kinds, labels = sorted(board.alike), list(board.runs)
    rows = {kind: [row for row in board.rows if row["kind"] == kind] for kind in kinds}
    sizes = {kind: _sizes(rows[kind]) for kind in kinds}
    score, spread = (
        [x.replace("(s)", f"({board.measure.unit})") for x in own] for own in (_SCORE, _SPREAD)
    )
    par2 = f"PAR-2 ({board.measure.unit})"
    tables = {
        "ranking": Table(
            "Ranking",
            ("kind", "rank", "configuration", *score, "same formula as", *_INTERVALS),
            [(kind, *line) for kind in kinds for line in _ranking(board, kind)],
        ),
        "matrix": Table(
            f"{par2}: size against configuration",
            ("kind", "size", "answer", "puzzles", *labels),
            [(kind, *line) for kind in kinds for line in _across(board, sizes[kind])],
        ),
        "options": Table(
            f"{par2}: how the puzzles were generated, against configuration",
            ("kind", "option", "value", "answer", "puzzles", *labels),
            [
                (kind, name, *line)
                for kind in kinds
                for name, classes in _by_option(rows[kind]).items()
                for line in _across(board, classes)
            ],
        ),
        "sizes": Table(
            "By size",
            ("kind", "size", "configuration", *score, "answer", *_INTERVALS),
            [(kind, *line) for kind in kinds for line in _by_size(board, kind, sizes[kind])],
        ),
        "spread": Table(
            "Spread over seeds and repeats",
            ("kind", "configuration", *spread),
            [(kind, *line) for kind in kinds for line in _spread(board, kind)],
        ),
        "formulas": Table(
            "Median formula sizes",
            ("kind", "size", "configuration", "puzzles", "variables", "clauses", "native"),
            [(kind, *line) for kind in kinds for line in _formulas(board, sizes[kind])],
        ),
    }
    return Tables({name: table for name, table in tables.items() if table.rows})


def score_tables(board: Scoreboard) -> list[Table]:
    """For each kind, the configurations from the best PAR-2 score down. Then any errors."""
    tables, unit, written = [], board.measure.unit, board.measure.written
    columns = "configuration", "solved", f"PAR-2 ({unit})", "95% interval", f"median ({unit})"
    for kind in sorted(board.alike):
        puzzles = {label: own for label, own in _puzzles_of(board, kind).items() if own}
        means = {label: fmean(board.values(label, own)) for label, own in puzzles.items()}
        order = sorted(puzzles, key=lambda x: (x == VIRTUAL_BEST, means[x], x))
        rows = []
        for label in order:
            own = puzzles[label]
            solved = f"{sum(board.scores[label][puzzle].solved for puzzle in own)}/{len(own)}"
            low, high, ratio, least, most = _intervals(
                board, label, order[0], own, puzzles[order[0]]
            )
            scores = (
                written(means[label]),
                _span(low, high),
                written(median(board.values(label, own))),
            )
            rows.append((label, solved, *scores, ratio, _span(least, most)))
        tables.append(Table(kind, (*columns, "ratio", "95% interval"), rows))
    return tables + board.errors()


def _span(low: str, high: str) -> str:
    return f"{low}-{high}" if low else ""


def _puzzles_of(board: Scoreboard, kind: str) -> dict[str, list[PuzzleKey]]:
    """Return the puzzles of one kind that each configuration ran."""
    return {
        label: [puzzle for puzzle, score in scores.items() if score.kind == kind]
        for label, scores in board.scores.items()
    }


def _intervals(
    board: Scoreboard, label: str, best: str, own: list[PuzzleKey], theirs: list[PuzzleKey]
) -> list[str]:
    """The interval of a PAR-2 score; and its ratio to the best's, if that ran the same puzzles."""
    figures = [""] * len(_INTERVALS)
    if any(puzzle not in board.timed[label] for puzzle in own):
        return figures
    if interval := mean_of(board.values(label, own)).interval():
        figures[:2] = map(board.measure.written, interval)
    if set(own) == set(theirs):
        ratio = contrast(board, best, label, own).overall
        figures[2] = f"{ratio.value:.2f}"
        if ratio.error and (interval := ratio.interval()):
            figures[3:] = (f"{x:.2f}" for x in interval)
    return figures


def _by_option(rows: Sequence[Row]) -> dict[str, Classes]:
    """For each option of `generate` in which the puzzles differ, the puzzles with each value."""
    options = {puzzle_key(row): row.get("generated") or {} for row in rows}
    found: dict[str, Classes] = {}
    for name in sorted({name for own in options.values() for name in own} - {"no_solution"}):
        values = {puzzle: own.get(name, "default") for puzzle, own in options.items()}
        classes: Classes = {}
        for puzzle in sorted(values, key=lambda puzzle: _in_order(values[puzzle])):
            classes.setdefault(str(values[puzzle]), []).append(puzzle)
        if len(classes) > 1:
            found[name] = classes
    return found


def _in_order(value: object) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (inf, str(value))


def _by_answer(board: Scoreboard, classes: Classes) -> Iterator[tuple[str, str, list[PuzzleKey]]]:
    """Yield each class's solvable puzzles, and then its others, after its name and their answer."""
    for name, puzzles in classes.items():
        for answer in ("solvable", "unsolvable", "unknown"):
            own = [puzzle for puzzle in puzzles if board.answers[puzzle] == answer]
            if own:
                yield name, answer, own


def _across(board: Scoreboard, classes: Classes) -> Iterator[Line]:
    """Yield each class with every configuration's PAR-2 score, where that was timed on it all."""
    for name, answer, puzzles in _by_answer(board, classes):
        scores = (
            board.measure.written(fmean(board.values(label, puzzles)))
            if board.timed[label].keys() >= set(puzzles)
            else ""
            for label in board.runs
        )
        yield name, answer, len(puzzles), *scores


def _sizes(rows: Iterable[Row]) -> Classes:
    """The puzzles of each size, from the smallest. Many sizes are gathered into bands."""
    shapes = {puzzle_key(row): (row["height"], row["width"]) for row in rows}
    is_banded = len(set(shapes.values())) > _MOST_SIZES
    sizes: Classes = {}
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
    puzzles = _puzzles_of(board, kind)
    most = max([set(puzzles[first]) for first in board.alike[kind]], key=len)

    def is_ranked(label: str) -> bool:
        return set(puzzles[label]) == most <= board.timed[label].keys()

    def line(rank: object, label: str, first: str) -> Line:
        intervals = _intervals(board, first, order[0], puzzles[first], puzzles[order[0]])
        twin = "" if label == first else first
        return rank, label, *_score(board, first, puzzles[first]), twin, *intervals

    order = sorted(
        board.alike[kind], key=lambda x: (not is_ranked(x), fmean(board.values(x, puzzles[x])))
    )
    for place, first in enumerate(order, 1):
        for label in board.alike[kind][first]:
            yield line(place if is_ranked(first) else "", label, first)
    if VIRTUAL_BEST in puzzles:
        yield line("", VIRTUAL_BEST, VIRTUAL_BEST)


def _by_size(board: Scoreboard, kind: str, sizes: Classes) -> Iterator[Line]:
    for size, answer, puzzles in _by_answer(board, sizes):
        ran = {x: [p for p in puzzles if p in board.scores[x]] for x in board.alike[kind]}
        ran = {label: own for label, own in ran.items() if own}
        best = min(ran, key=lambda x: (-len(ran[x]), fmean(board.values(x, ran[x]))), default="")
        for label, own in ran.items():
            intervals = _intervals(board, label, best, own, ran[best])
            yield size, label, *_score(board, label, own), answer, *intervals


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


def _formulas(board: Scoreboard, sizes: Classes) -> Iterator[Line]:
    """A run that ended before its formula was whole, or that needed none, counted no variables."""
    for size, puzzles in sizes.items():
        for label in board.runs:
            runs = (row for puzzle in puzzles for row in board.runs[label].get(puzzle, ()))
            whole = {puzzle_key(row): row["stats"] for row in runs if row["stats"].get("variables")}
            if whole:
                medians = (median_low(s.get(key, 0) for s in whole.values()) for key in _FORMULA)
                yield size, label, len(whole), *medians
