"""Running puzzles under several configurations, and scoring the configurations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.files import PathLike, write_errors
from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT
from ..errors import InputError, OptionError, missing_extra, plural, quoted
from ..solvers.backends import DEFAULT, canonical
from ..views.tables import Table
from .batches import run_jobs
from .inputs import Input, Inputs
from .jobs import Row, Setup
from .log import flat, read_rows, write_csv

if TYPE_CHECKING:
    from matplotlib.figure import Figure

VIRTUAL_BEST = "virtual best"
PuzzleKey = tuple[str, int, str]  # source, position, content hash


class Score(NamedTuple):
    """How one configuration did on one puzzle. Unsolved, it is charged twice the time limit."""

    seconds: float
    solved: bool
    kind: str
    cells: int


class Comparison:
    """The rows of a comparison. It shows itself as a table."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = sorted(rows, key=lambda row: (_puzzle(row), self._settings(row)))
        if not self.rows:
            raise InputError("there are no runs to compare")
        settings = [dict(self._settings(row)) for row in self.rows]
        names = {name for each in settings for name in each} - {"solver"}
        self._varying = {name for name in names if len({s.get(name) for s in settings}) > 1}

    @classmethod
    def load(cls, results: PathLike) -> Comparison:
        """The comparison in a results file, from `compare` or from `batch`."""
        try:
            return cls(read_rows(results))
        except InputError as error:
            raise error.at(source=str(results)) from None

    @staticmethod
    def _settings(row: Row) -> list[tuple[str, str]]:
        config = row["config"]
        stated = {key: config[key] for key in ("solver", "limit", "timeout", "memory")}
        return [
            (key, (",".join(value) or "none") if isinstance(value, list) else str(value))
            for key, value in (stated | config["options"]).items()
        ]

    def label(self, row: Row) -> str:
        """A row's configuration: its solver, and the settings that differ in this comparison."""
        varying = [f"{key}={value}" for key, value in self._settings(row) if key in self._varying]
        return " ".join([row["config"]["solver"], *varying])

    @cached_property
    def scores(self) -> dict[str, dict[PuzzleKey, Score]]:
        """For each configuration and the virtual best, each puzzle's median run."""
        repeats: dict[str, dict[PuzzleKey, list[Score]]] = {}
        for row in self.rows:
            if row["kind"]:
                runs = repeats.setdefault(self.label(row), {}).setdefault(_puzzle(row), [])
                runs.append(_score(row))
        scores = {
            label: {puzzle: sorted(runs)[len(runs) // 2] for puzzle, runs in repeats[label].items()}
            for label in sorted(repeats)
        }
        best: dict[PuzzleKey, Score] = {}
        for puzzle, score in (item for each in scores.values() for item in each.items()):
            best[puzzle] = min(best.get(puzzle, score), score, key=lambda s: (not s.solved, s))
        return scores | {VIRTUAL_BEST: best} if len(scores) > 1 else scores

    @cached_property
    def disagreements(self) -> list[str]:
        """Each puzzle on which answers contradict each other, or what its file expects."""
        puzzles: dict[PuzzleKey, list[Row]] = {}
        for row in self.rows:
            if row["status"] != "error":
                puzzles.setdefault(_puzzle(row), []).append(row)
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

    def tables(self) -> list[Table]:
        """For each kind, the configurations from the best PAR-2 score down. Then any errors."""
        tables = []
        for kind in sorted({row["kind"] for row in self.rows if row["kind"]}):
            ranking = []
            for label, by_puzzle in self.scores.items():
                if scores := [score for score in by_puzzle.values() if score.kind == kind]:
                    times = [score.seconds for score in scores]
                    solved = f"{sum(score.solved for score in scores)}/{len(scores)}"
                    ranking.append(
                        (label == VIRTUAL_BEST, fmean(times), label, solved, median(times))
                    )
            rows = [(n, s, f"{mean:.4f}", f"{mid:.4f}") for _, mean, n, s, mid in sorted(ranking)]
            tables.append(Table(kind, ("configuration", "solved", "PAR-2 (s)", "median (s)"), rows))
        errors: dict[str, list[str]] = {}
        for row in self.rows:
            if row["status"] == "error":
                errors.setdefault(self.label(row), []).append(row["message"])
        if errors:
            counted = [(label, len(messages), messages[0]) for label, messages in errors.items()]
            tables.append(Table("errors", ("configuration", "runs", "first message"), counted))
        return tables

    def to_frame(self) -> Any:
        """A pandas data frame with one line a run."""
        try:
            import pandas
        except ImportError:
            raise missing_extra("a data frame", "plots") from None
        return pandas.DataFrame([{"configuration": self.label(r), **flat(r)} for r in self.rows])

    def to_csv(self, path: PathLike) -> None:
        """Write one line a run."""
        write_csv(self.rows, path)

    def plot(self, name: str = "cactus", pair: tuple[str, str] | None = None) -> Figure:
        """A matplotlib figure: "cactus", "size", or "scatter" of a `pair` or the best two."""
        from .plots import figure

        return figure(self, name, pair)

    def write_report(self, folder: PathLike) -> list[Path]:
        """Write `report.html` and, if matplotlib is installed, the plots. Returns the files."""
        from .report import write_report

        return write_report(self, Path(folder))

    def shown_first(self) -> list[Table]:
        """The disagreements as a table, if there are any."""
        title = plural(len(self.disagreements), "DISAGREEMENT").upper()
        rows = [(line,) for line in self.disagreements]
        return [Table(title, ("puzzle and answers",), rows)] if rows else []

    def __str__(self) -> str:
        return "\n\n".join(table.text() for table in self.shown_first() + self.tables())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self.shown_first() + self.tables())


def _puzzle(row: Row) -> PuzzleKey:
    return row["source"], row["position"], row["hash"]


def _score(row: Row) -> Score:
    solved = row["status"] != "error" and row["stopped"] in (None, "limit")
    seconds = row["stats"]["encode_time"] + row["stats"]["solve_time"]
    if not solved:
        limit = row["config"]["timeout"]
        seconds = 2 * (max(row["time"], BATCH_TIMEOUT) if limit is None else limit)
    return Score(seconds, solved, row["kind"], row["height"] * row["width"])


def compare(
    inputs: Input | Iterable[Input],
    solvers: str | Sequence[str] = DEFAULT,
    output: PathLike | None = None,
    *,
    seeds: Sequence[int] | None = None,
    repeats: int = 1,
    limit: int | None = 2,
    timeout: float | None = BATCH_TIMEOUT,
    memory: int | None = BATCH_MEMORY,
    jobs: int | None = None,
    scheduler: Any = None,
    format: str | None = None,
    kind: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Comparison:
    """Run the puzzles under every combination of solvers, seeds and encoding options.

    Each option of `solve` takes one value or a list of alternatives. Presolve is off unless asked
    for. With an `output` folder, the run can be resumed, and leaves a report there.
    """
    if not (isinstance(repeats, int) and repeats > 0):
        raise OptionError(f"the number of repeats must be 1 or more, not {quoted(repeats)}")
    choices = {"seed": seeds, **options}
    choices["presolve"] = False if choices.get("presolve") is None else choices["presolve"]
    setups = [
        Setup(canonical(solver), _options(choices, values), limit, timeout, memory, False, repeat)
        for repeat in range(repeats)
        for solver in _alternatives(solvers)
        for values in product(*map(_alternatives, choices.values()))
    ]
    results = None if output is None else Path(output, "results.jsonl")
    work = Inputs(inputs, [s.checked() for s in setups], format, kind, filter(None, [results]))
    if output is not None:
        with write_errors(output):
            Path(output).mkdir(parents=True, exist_ok=True)
    comparison = Comparison(row for row, _ in run_jobs(work, results, jobs, scheduler, progress))
    if output is not None:
        comparison.write_report(output)
    return comparison


def _alternatives(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _options(names: Iterable[str], values: Iterable[Any]) -> Any:
    return dict(zip(names, values))
