"""Scoring the configurations of a comparison, from its rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from ..core.limits import BATCH_TIMEOUT
from ..errors import InputError, plural
from ..views.tables import Table
from .jobs import Row

VIRTUAL_BEST = "virtual best"
PuzzleKey = tuple[str, int, str]  # source, position, content hash


class Score(NamedTuple):
    """How one configuration did on one puzzle. Unsolved, it is charged twice the time limit."""

    seconds: float
    solved: bool
    kind: str
    cells: int


class Scoreboard:
    """Rows, and what tables and plots are made from."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = sorted(rows, key=lambda row: (_puzzle(row), self._settings(row)))
        if not self.rows:
            raise InputError("there are no runs to compare")
        settings = [dict(self._settings(row)) for row in self.rows]
        names = {name for each in settings for name in each} - {"solver"}
        self._varying = {name for name in names if len({s.get(name) for s in settings}) > 1}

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

    def shown_first(self) -> list[Table]:
        """The disagreements as a table, if there are any."""
        title = plural(len(self.disagreements), "DISAGREEMENT").upper()
        rows = [(line,) for line in self.disagreements]
        return [Table(title, ("puzzle and answers",), rows)] if rows else []


def _puzzle(row: Row) -> PuzzleKey:
    return row["source"], row["position"], row["hash"]


def _score(row: Row) -> Score:
    solved = row["status"] != "error" and row["stopped"] in (None, "limit")
    seconds = row["stats"]["encode_time"] + row["stats"]["solve_time"]
    if not solved:
        limit = row["config"]["timeout"]
        seconds = 2 * (max(row["time"], BATCH_TIMEOUT) if limit is None else limit)
    return Score(seconds, solved, row["kind"], row["height"] * row["width"])
