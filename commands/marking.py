"""`check` and `audit` of many files: a verdict for each, as a table, JSON lines or CSV."""

from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..core.output import Output
from ..views.tables import Table
from . import Exit, screen

COLUMNS = "file", "verdict", "why"
_STATUSES = {
    "right": Exit.OK,
    "wrong": Exit.NO,
    "unreadable": Exit.BAD_INPUT,
    "failed": Exit.BAD_INPUT,
    "unsettled": Exit.LIMIT,
}


def report(
    title: str,
    lines: Sequence[Mapping[str, Any]],
    columns: Sequence[str],
    arguments: Namespace,
    csv: Output | None,
) -> Exit:
    """Show the lines, whole as JSON and else in these columns. The worst gives the status."""
    counts = Counter(line["verdict"] for line in lines)
    totals = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in _STATUSES if counts[verdict])
    table = Table(
        f"{title}: {totals}", columns, [[x.get(key, "") for key in columns] for x in lines]
    )
    if arguments.csv:
        screen.write([table.csv()], csv, is_complete=not counts["unsettled"])
    if arguments.json:
        for line in lines:
            screen.say_json(line)
    elif arguments.csv != "-":
        screen.tabulate([table])
    return Exit.worst(map(_STATUSES.__getitem__, counts))
