"""Scoring the configurations of a comparison, from its rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from ..core.limits import BATCH_TIMEOUT
from ..errors import InputError, OptionError, plural, quoted
from ..views.tables import Table
from .results import Row

VIRTUAL_BEST = "virtual best"
PuzzleKey = tuple[str, int, str]  # source, position, content hash
_REFUSAL = "licence is limited in size and refuses this model"  # stored rows have only the message


class Measure(NamedTuple):
    """What configurations are ranked by. `of(row)` is None where a run did not record it."""

    words: str
    unit: str
    of: Callable[[Row], float | None]

    def written(self, value: float) -> str:
        """A value, as a table has it."""
        return f"{value:.4f}" if self.unit == "s" else f"{value:.1f}"

    @property
    def offset(self) -> float:
        """What is added to both values of a ratio, since either may be 0."""
        return 1e-6 if self.unit == "s" else 1

    def with_unit(self, value: float) -> str:
        """Return a value with its unit, for a sentence."""
        return f"{self.written(value)} {self.unit}"


MEASURES = {
    "wall": Measure(
        "wall time", "s", lambda x: x["stats"]["encode_time"] + x["stats"]["solve_time"]
    ),
    "cpu": Measure("CPU time", "s", lambda row: row.get("cpu_time")),
    "conflicts": Measure("conflicts", "conflicts", lambda row: row["stats"].get("conflicts")),
    "cuts": Measure("lazy cuts", "cuts", lambda row: row["stats"].get("cuts")),
}


def measure_of(name: str) -> Measure:
    """One of the `MEASURES`."""
    if name not in MEASURES:
        raise OptionError(f"cannot rank by {quoted(name)}; choose from {', '.join(MEASURES)}")
    return MEASURES[name]


class Score(NamedTuple):
    """How one configuration did on one puzzle. `seconds` is in the unit of the measure."""

    seconds: float
    solved: bool
    kind: str
    cells: int


Scores = dict[str, dict[PuzzleKey, Score]]


class Scoreboard:
    """Rows, and what tables and plots are made from."""

    def __init__(self, rows: Iterable[Row], rank_by: str = "wall") -> None:
        self.measure = measure_of(rank_by)
        self.rows = sorted(rows, key=lambda row: (puzzle_key(row), self._settings(row)))
        if not self.rows:
            raise InputError("there are no runs to compare")
        settings = [dict(self._settings(row)) for row in self.rows]
        names = {name for each in settings for name in each} - {"solver"}
        self._varying = {name for name in names if len({s.get(name) for s in settings}) > 1}
        #: The configurations that are left out, since they did not record the measure.
        self.unmeasured = {
            self.label(x) for x in self.rows if _is_solved(x) and self.measure.of(x) is None
        }
        if self.unmeasured >= set(map(self.label, self.rows)):
            raise OptionError(f"these runs did not record their {self.measure.words}")

    @staticmethod
    def _settings(row: Row) -> list[tuple[str, str]]:
        config = row["config"]
        stated = {key: config[key] for key in ("solver", "limit", "timeout", "memory")}
        return [
            (key, (",".join(value) or "none") if isinstance(value, list) else str(value))
            for key, value in (stated | config["options"]).items()
            if key != "seed"  # a seed, like a repeat, is a sample of its configuration
        ]

    def label(self, row: Row) -> str:
        """A row's configuration: its solver, and the settings that differ in this comparison."""
        varying = [f"{key}={value}" for key, value in self._settings(row) if key in self._varying]
        return " ".join([row["config"]["solver"], *varying])

    @cached_property
    def runs(self) -> dict[str, dict[PuzzleKey, list[Row]]]:
        """For each configuration, each puzzle's rows."""
        runs: dict[str, dict[PuzzleKey, list[Row]]] = {}
        for row in self.rows:
            if row["kind"] and self.label(row) not in self.unmeasured:
                runs.setdefault(self.label(row), {}).setdefault(puzzle_key(row), []).append(row)
        return dict(sorted(runs.items()))

    @cached_property
    def alike(self) -> dict[str, dict[str, list[str]]]:
        """For each kind, its configurations in groups, each under the name of its first.

        Those in a group gave the same solver the same formula, on every puzzle of the kind.
        """
        groups: dict[str, dict[object, list[str]]] = {}
        for label, runs in self.runs.items():
            for kind in {rows[0]["kind"] for rows in runs.values()}:
                work = {p: _fingerprint(own) for p, own in runs.items() if own[0]["kind"] == kind}
                key = frozenset(work.items()) if all(work.values()) else label
                groups.setdefault(kind, {}).setdefault(key, []).append(label)
        return {kind: {group[0]: group for group in groups[kind].values()} for kind in groups}

    def group_rows(self, label: str, puzzle: PuzzleKey) -> list[list[Row]]:
        """A puzzle's rows under this configuration, and under each that is alike."""
        groups = self.alike[self.runs[label][puzzle][0]["kind"]].values()
        return [self.runs[each][puzzle] for group in groups if label in group for each in group]

    @cached_property
    def scores(self) -> Scores:
        """For each configuration and the virtual best, each puzzle's score.

        That is the mean over the seeds, each of which counts with the median of its repeats.

        Only noise tells alike configurations apart, so they all get the median of their scores.
        """
        return _with_best(
            {
                label: {
                    puzzle: self._shared_score(self.group_rows(label, puzzle)) for puzzle in runs
                }
                for label, runs in self.runs.items()
            }
        )

    @cached_property
    def timed(self) -> Scores:
        """The scores, but for the puzzles that a solver's licence refused."""
        return _with_best(
            {
                label: {p: self.scores[label][p] for p, rows in runs.items() if _accepted(rows)}
                for label, runs in self.runs.items()
            }
        )

    @cached_property
    def disagreements(self) -> list[str]:
        """Each puzzle on which answers contradict each other, or what its file expects."""
        puzzles: dict[PuzzleKey, list[Row]] = {}
        for row in self.rows:
            if row["status"] != "error":
                puzzles.setdefault(puzzle_key(row), []).append(row)
        return [
            f"{rows[0]['source']}, {rows[0]['name']}: {fault}"
            for rows in puzzles.values()
            for fault in dict.fromkeys(self._faults(rows))
        ]

    def _faults(self, rows: Sequence[Row]) -> Iterator[str]:
        most = max(row["count"] for row in rows)
        if any(row["complete"] and row["count"] < most for row in rows):
            answers = (f"{self.label(r)} says {r['status']} ({r['count']})" for r in rows)
            yield "; ".join(dict.fromkeys(answers))
        yield from (f"{self.label(row)}: {row['mismatch']}" for row in rows if row.get("mismatch"))

    def run_scores(self, rows: Sequence[Row]) -> list[Score]:
        """From the best. A licence's refusal counts only where there is no other run."""
        return sorted(map(self._score, _accepted(rows) or rows))

    def _shared_score(self, group: Sequence[Sequence[Row]]) -> Score:
        accepted = [rows for rows in group if _accepted(rows)] or group
        return _median(sorted(map(self._pooled, accepted)))

    def _pooled(self, rows: Sequence[Row]) -> Score:
        """A puzzle counts as solved if most of its seeds solve it."""
        by_seed: dict[int | None, list[Row]] = {}
        for row in _accepted(rows) or rows:
            by_seed.setdefault(_seed_of(row), []).append(row)
        scores = sorted(_median(self.run_scores(own)) for own in by_seed.values())
        return _median(scores)._replace(seconds=fmean(score.seconds for score in scores))

    def values(self, label: str, puzzles: Iterable[PuzzleKey]) -> list[float]:
        """Return a configuration's score on each of these puzzles."""
        return [self.scores[label][puzzle].seconds for puzzle in puzzles]

    @cached_property
    def answers(self) -> dict[PuzzleKey, str]:
        """For each puzzle: "solvable", "unsolvable", or "unknown" if no run has settled that."""
        answers = {puzzle_key(row): "unknown" for row in self.rows}
        answers |= {puzzle_key(row): "unsolvable" for row in self.rows if row["status"] == "none"}
        return answers | {puzzle_key(row): "solvable" for row in self.rows if row["count"]}

    def _score(self, row: Row) -> Score:
        """Unsolved, a run is charged twice the time limit, or twice the puzzle's highest count."""
        value, limit = self.measure.of(row) or 0, row["config"]["timeout"]
        if not _is_solved(row):
            value = max(row["time"], BATCH_TIMEOUT) if limit is None else limit
            value = 2 * (value if self.measure.unit == "s" else self._highest[puzzle_key(row)])
        return Score(value, _is_solved(row), row["kind"], row["height"] * row["width"])

    @cached_property
    def _highest(self) -> dict[PuzzleKey, float]:
        rising = sorted((max(1, self.measure.of(row) or 0), puzzle_key(row)) for row in self.rows)
        return {puzzle: value for value, puzzle in rising}

    def errors(self) -> list[Table]:
        """The configurations that failed on some puzzles as a table, if there are any."""
        errors: dict[str, list[str]] = {}
        for row in self.rows:
            if row["status"] == "error":
                errors.setdefault(self.label(row), []).append(row["message"])
        for label in sorted(self.unmeasured):
            errors.setdefault(label, []).append(
                f"not ranked: it does not record its {self.measure.words}"
            )
        counted = [(label, len(messages), messages[0]) for label, messages in errors.items()]
        return (
            [Table("errors", ("configuration", "runs", "first message"), counted)] if errors else []
        )

    def shown_first(self) -> list[Table]:
        """The disagreements as a table, if there are any."""
        title = plural(len(self.disagreements), "DISAGREEMENT").upper()
        rows = [(line,) for line in self.disagreements]
        return [Table(title, ("puzzle and answers",), rows)] if rows else []


def puzzle_key(row: Row) -> PuzzleKey:
    """What tells a row's puzzle from the others."""
    return row["source"], row["position"], row["hash"]


def _seed_of(row: Row) -> int | None:
    seed: int | None = row["config"]["options"].get("seed")
    return seed


def _fingerprint(rows: Sequence[Row]) -> frozenset[str]:
    """Return the formula's fingerprint under each seed, if the runs that have one agree on it."""
    known = {(_seed_of(row), str(row["fingerprint"])) for row in rows if row.get("fingerprint")}
    return frozenset(dict(known).values() if len(dict(known)) == len(known) else ())


def _accepted(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if _REFUSAL not in str(row.get("message"))]


def _median(scores: Sequence[Score]) -> Score:
    """Of two in the middle it takes the mean, unless the slower is unsolved."""
    middle = scores[len(scores) // 2]
    return middle._replace(seconds=median(s.seconds for s in scores)) if middle.solved else middle


def _with_best(scores: Scores) -> Scores:
    best: dict[PuzzleKey, Score] = {}
    for puzzle, score in (item for each in scores.values() for item in each.items()):
        best[puzzle] = min(best.get(puzzle, score), score, key=lambda s: (not s.solved, s))
    return scores | {VIRTUAL_BEST: best} if len(scores) > 1 else scores


def _is_solved(row: Row) -> bool:
    return row["status"] != "error" and row["stopped"] in (None, "limit")
