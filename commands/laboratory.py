"""`booklet`, `batch`, `compare` and `report`."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.guard import Interrupted
from ..core.output import Output, Replaces
from ..encoder.options import ENCODING_OPTIONS
from ..errors import plural
from ..lab import batches, comparison
from ..lab.comparison import Comparison
from ..lab.report import NO_PLOTS, can_plot, report_outputs
from ..lab.results import read_rows, write_csv
from . import Exit, options, outputs, screen


def booklet(arguments: Namespace) -> Exit:
    """Write a booklet. A puzzle that cannot be read is reported, and costs no other."""
    from ..lab.booklet import booklet

    settings = options(arguments, ("title", "per_page", "timeout", "format", "kind"))
    output = None if arguments.output == "-" else arguments.output
    settings["solutions"], statuses = not arguments.no_solutions, []
    try:
        with screen.counting("puzzles") as update:
            made = booklet(arguments.paths, output, progress=update, **settings)
    except Interrupted as interruption:
        made, statuses = interruption.result, [Exit.INTERRUPTED]
    if output is None:
        screen.write([made.html])
    screen.note(f"set {plural(made.puzzles, 'puzzle')} for {arguments.output}")
    return Exit.worst([*statuses, *map(screen.complain, made.errors)])


def batch(arguments: Namespace) -> Exit:
    """Run a batch, and show its totals."""
    outputs.refuse_one_name(arguments.output, arguments.csv)
    table = Output.table(arguments.csv, "batch") if arguments.csv else None
    with _running(arguments) as settings:
        summary = batches.batch(
            arguments.paths,
            arguments.output,
            **options(arguments, ("solver", "solutions")),
            **options(arguments),
            **settings,
        )
    for problem in summary.problems:
        screen.note(problem)
    screen.tabulate([summary.table()])
    if table:
        write_csv(read_rows(arguments.output), table)
    return Exit.NO if summary.mismatches else Exit.OK


def compare(arguments: Namespace) -> Exit:
    """Run a comparison, and write its report."""
    table = _table_beside_report(arguments.csv, arguments.output)
    with _running(arguments) as settings:
        compared = comparison.compare(
            arguments.paths,
            arguments.solver or "default",
            arguments.output,
            seeds=arguments.seed,
            variants=arguments.variant,
            **options(arguments, (*ENCODING_OPTIONS, "guide", "repeats", "rank_by")),
            **settings,
        )
    return _conclude(compared, arguments.output, table)


def report(arguments: Namespace) -> Exit:
    """Rebuild a report from one or more results files."""
    folder = arguments.output or comparison.shared_folder(arguments.results)
    table = _table_beside_report(arguments.csv, folder)
    compared = comparison.report(arguments.results, folder, rank_by=arguments.rank_by)
    return _conclude(compared, folder, table)


def _table_beside_report(csv: str | None, folder: str) -> Output | None:
    """The output for `--csv`, which may be in the report's folder, but is none of its files."""
    if not csv:
        return None
    outputs.refuse_one_name(csv, *(output.path for output in report_outputs(folder).values()))
    is_in_folder = os.path.realpath(os.path.dirname(csv)) == os.path.realpath(folder)
    return Output(csv, "compare", (".csv",), Replaces.OWN, makes_folder=is_in_folder)


@contextmanager
def _running(arguments: Namespace) -> Iterator[dict[str, Any]]:
    """The settings that both commands share, under a progress bar."""
    shared = ("limit", "timeout", "memory", "jobs", "scheduler", "format", "kind")
    try:
        with screen.counting("runs") as update:
            yield options(arguments, shared) | {"progress": update}
    except KeyboardInterrupt:
        screen.note("the finished runs are saved; the same command resumes")
        raise


def _conclude(compared: Comparison, folder: str, table: Output | None) -> Exit:
    screen.tabulate(compared.shown_first() + compared.tables())
    screen.say(compared.headline())
    for kind, groups in sorted(compared.alike.items()):
        for labels in groups.values():
            if len(labels) > 1:
                screen.note(
                    f"{kind}: these give the same formula, so one score: {'; '.join(labels)}"
                )
    if table:
        write_csv(compared.rows, table)
    screen.note(f"the report is {os.path.join(folder, 'report.html')}")
    if not can_plot():
        screen.note(NO_PLOTS)
    return Exit.NO if compared.disagreements else Exit.OK
