"""Running puzzles under several configurations."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.files import PathLike
from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT
from ..core.output import Output, given, write_errors
from ..errors import OptionError, missing_extra, quoted
from ..solvers.backends import DEFAULT, canonical
from ..views.tables import Table, Tables
from ..views.terminal import printable
from . import conclusion
from .batches import run_jobs
from .jobs import Input, Inputs, Setup
from .paper import paper_tables, score_tables
from .report import report_outputs, write_report
from .results import flat, merged_rows, read_rows, write_csv
from .scoring import Scoreboard, measure_of
from .variants import Variant, code_of, names_of, refuse_stale

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Comparison(Scoreboard):
    """The rows of a comparison. It shows itself as a table."""

    @classmethod
    def load(
        cls, results: PathLike | Iterable[PathLike], *more: PathLike, rank_by: str = "wall"
    ) -> Comparison:
        """The comparison in one or more results files, from `compare` or from `batch`."""
        first = [results] if isinstance(results, str | os.PathLike) else results
        return cls(merged_rows([*first, *more]), rank_by)

    def paper_tables(self) -> Tables:
        """By name: "ranking", "matrix", "options", "sizes", "spread" and "formulas".

        A table that would have no row is left out.
        """
        return paper_tables(self)

    def tables(self) -> list[Table]:
        """For each kind, the configurations from the best PAR-2 score down. Then any errors."""
        return score_tables(self)

    @property
    def winner(self) -> str | None:
        """The configuration that is shown to be better than each other one, if there is one."""
        return conclusion.winner(self)

    def headline(self) -> str:
        """Who won and by how much; or that it is too close to call, and what would decide it."""
        return conclusion.headline(self)

    def to_frame(self) -> Any:
        """A pandas data frame with one line a run."""
        try:
            import pandas
        except ImportError:
            raise missing_extra("a data frame", "plots") from None
        return pandas.DataFrame([{"configuration": self.label(r), **flat(r)} for r in self.rows])

    def to_csv(self, path: PathLike) -> None:
        """Write one line a run."""
        write_csv(self.rows, Output.table(path, "compare"))

    def plot(self, name: str = "cactus", pair: tuple[str, str] | None = None) -> Figure:
        """A matplotlib figure: "cactus", "size", or "scatter" of a `pair` or the best two."""
        from .plots import figure

        return figure(self, name, pair)

    def write_report(self, folder: PathLike) -> list[Path]:
        """Write `report.html`, its tables and, with matplotlib, its plots. Returns the files."""
        return write_report(self, report_outputs(folder))

    def __str__(self) -> str:
        tables = [table.text() for table in self.shown_first() + self.tables()]
        return "\n\n".join([*tables, printable(self.headline())])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        tables = "".join(table.html() for table in self.shown_first() + self.tables())
        return f"{tables}<p><strong>{escape(printable(self.headline()))}</strong></p>"


def compare(
    inputs: Input | Iterable[Input],
    solvers: str | Sequence[str] = DEFAULT,
    output: PathLike | None = None,
    *,
    seeds: Sequence[int] | None = None,
    variants: str | Sequence[str] | Mapping[str, Variant | None] | None = None,
    rank_by: str = "wall",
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
    """Run the puzzles under every combination of solvers and encoding options.

    Such a combination is a configuration. Its runs under the `seeds`, and its `repeats`, are
    pooled.

    Each option of `solve` takes one value or a list of alternatives. Presolve is off unless asked
    for. With an `output` folder, the run can be resumed, and leaves a report there.

    `variants` has names from `extend.VARIANTS`, or maps new names to an `Encoder`, to a side
    constraint, or to None for the built-in encoder. `rank_by` is "wall", "cpu", "conflicts"
    or "cuts".
    """
    if not (isinstance(repeats, int) and repeats > 0):
        raise OptionError(f"the number of repeats must be 1 or more, not {quoted(repeats)}")
    measure_of(rank_by)
    codes = {name: name and code_of(name) for name in names_of(variants)}
    choices = {"seed": seeds, **options}
    choices["presolve"] = False if choices.get("presolve") is None else choices["presolve"]
    setups = [
        Setup(
            canonical(solver),
            _options(choices, values),
            limit,
            timeout,
            memory,
            False,
            repeat,
            *variant,
        )
        for repeat in range(repeats)
        for variant in codes.items()
        for solver in _alternatives(solvers)
        for values in product(*map(_alternatives, choices.values()))
    ]
    results = None if output is None else Path(output, "results.jsonl")
    work = Inputs(inputs, [s.checked() for s in setups], format, kind, filter(None, [results]))
    if output is not None:
        with given(work.inputs):
            outputs = report_outputs(output)
        with write_errors(output):
            Path(output).mkdir(parents=True, exist_ok=True)
    if any(codes) and results and results.exists():
        refuse_stale(read_rows(results), codes)
    runs = run_jobs(work, results, jobs, scheduler, progress, fingerprinted=True)
    comparison = Comparison((row for row, _ in runs), rank_by)
    if output is not None:
        write_report(comparison, outputs)
    return comparison


def report(
    results: PathLike | Iterable[PathLike], output: PathLike | None = None, *, rank_by: str = "wall"
) -> Comparison:
    """Write the report of one or more results files, without solving, and return the comparison.

    The `output` folder is by default the innermost one that holds all the files.
    """
    paths = [results] if isinstance(results, str | os.PathLike) else list(results)
    comparison = Comparison.load(paths, rank_by=rank_by)
    with given(paths):
        comparison.write_report(output or shared_folder([os.fspath(path) for path in paths]))
    return comparison


def shared_folder(paths: Sequence[str]) -> str:
    """The innermost folder that holds all these files."""
    folders = {os.path.dirname(path) or "." for path in paths}
    if len(folders) == 1:
        return folders.pop()
    return os.path.relpath(os.path.commonpath([os.path.abspath(each) for each in folders]))


def _alternatives(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _options(names: Iterable[str], values: Iterable[Any]) -> Any:
    return dict(zip(names, values))
