"""`booklet`, `batch`, `compare` and `report`."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core.files import COMPRESSED
from ..encoder.options import ENCODING_OPTIONS
from ..errors import InputError, OptionError, plural
from ..lab import batches, comparison
from ..lab.comparison import Comparison
from ..lab.report import NO_PLOTS, can_plot
from ..lab.results import CSV_START, holds_results, read_rows, write_csv
from . import Exit, options, outputs, screen


def booklet(arguments: Namespace) -> Exit:
    """Write a booklet. A puzzle that cannot be read is reported, and costs no other."""
    from ..lab.booklet import booklet

    outputs.check_extension(arguments.output, "written as HTML", (".html", ".htm"))
    outputs.check_output(arguments.output, arguments.paths)
    settings = options(arguments, ("title", "per_page", "timeout", "format", "kind"))
    output = None if arguments.output == "-" else arguments.output
    with screen.counting("puzzles") as update:
        made = booklet(
            arguments.paths,
            output,
            solutions=not arguments.no_solutions,
            progress=update,
            **settings,
        )
    if output is None:
        screen.write([made.html])
    screen.note(f"{plural(made.puzzles, 'puzzle')} in {arguments.output}")
    return Exit.worst(map(screen.complain, made.errors))


def batch(arguments: Namespace) -> Exit:
    """Run a batch, and show its totals."""
    _check_results(arguments.output)
    _check_csv(arguments.csv, arguments.output)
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
    if arguments.csv:
        write_csv(read_rows(arguments.output), arguments.csv)
    return Exit.NO if summary.mismatches else Exit.OK


def compare(arguments: Namespace) -> Exit:
    """Run a comparison, and write its report."""
    _check_csv(arguments.csv, os.path.join(arguments.output, "results.jsonl"))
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
    return _conclude(compared, arguments.output, arguments.csv)


def report(arguments: Namespace) -> Exit:
    """Rebuild a report from one or more results files."""
    for results in arguments.results:
        _check_csv(arguments.csv, results)
    compared = Comparison.load(arguments.results, rank_by=arguments.rank_by)
    folder = arguments.output or _shared_folder(arguments.results)
    compared.write_report(folder)
    return _conclude(compared, folder, arguments.csv)


def _shared_folder(paths: Sequence[str]) -> str:
    """The innermost folder that holds all these files."""
    folders = {os.path.dirname(path) or "." for path in paths}
    if len(folders) == 1:
        return folders.pop()
    return os.path.relpath(os.path.commonpath([os.path.abspath(each) for each in folders]))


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


def _check_results(path: str) -> None:
    """Rows are JSON lines, appended one by one. A file that has some already is resumed."""
    if not holds_results(path):
        outputs.check_extension(path, "written as JSON lines", (".jsonl", ".json"))
        if path.lower().endswith(COMPRESSED):
            raise OptionError(f"{path}: rows are appended one by one, and cannot be compressed")


def _check_csv(path: str | None, results: str) -> None:
    outputs.check_csv(path, [results], [CSV_START.decode(), "*"])
    if path and os.path.abspath(path) == os.path.abspath(results):
        raise InputError("this file is no earlier export; choose another name", source=path)


def _conclude(compared: Comparison, folder: str, csv: str | None) -> Exit:
    screen.tabulate(compared.shown_first() + compared.tables())
    screen.say(compared.headline())
    for kind, groups in sorted(compared.alike.items()):
        for labels in groups.values():
            if len(labels) > 1:
                screen.note(f"{kind}: one formula, so one score, for {'; '.join(labels)}")
    if csv:
        compared.to_csv(csv)
    screen.note(f"the report is {os.path.join(folder, 'report.html')}")
    if not can_plot():
        screen.note(NO_PLOTS)
    return Exit.NO if compared.disagreements else Exit.OK
