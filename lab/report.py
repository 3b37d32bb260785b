"""A comparison as one self-contained HTML page, with its plots and tables also as files."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from ..core.files import PathLike
from ..core.output import Drafts, Output, Replaces
from ..errors import missing_extra, plural
from ..views.pages import render
from ..views.tables import Table
from .bootstrap import CONFIDENCE, DRAWS, LEVEL, STRICTNESS
from .conclusion import headline
from .paper import paper_tables, score_tables
from .scoring import Scoreboard, puzzle_key

NO_PLOTS = f"It has all its tables, but no plots. {missing_extra('Plotting', 'plots')}"
_PAGE = "report.html"
_PLOTS, _IMAGES = ("cactus", "scatter", "size"), ("svg", "png", "pdf")
_MEANINGS = {
    "wall time": "A run's wall time is that of encoding and solving, without starting a process or "
    "checking the solutions.",
    "CPU time": "A run's CPU time is that of all its processes, with loading its solver and "
    "checking the solutions.",
    "conflicts": "A conflict is a dead end of the solver's search, from which it learns a clause.",
    "lazy cuts": "A lazy cut is a clause that is added when a grid turns out to be in pieces.",
}
#: What a reader must know about each of the paper's tables.
_NOTES = {
    "ranking": (
        "Configurations that give one solver the same formula on every puzzle of a kind share "
        "their score and their rank. One has no rank if it ran other puzzles than the rest, or if "
        "its licence refused some. The scores above count a refusal as unsolved."
    ),
    "matrix": "Solvable and unsolvable puzzles are kept apart, since solvers differ on them.",
    "options": "The same scores, for each option of generate in which the puzzles differ.",
    "sizes": (
        "The same scores in full. A ratio is to the best configuration on those puzzles. "
        "Of configurations with the same formula, only the first is listed from here on."
    ),
    "spread": (
        "Each puzzle's fastest, median and slowest run and their standard deviation, averaged over "
        "the puzzles."
    ),
    "formulas": (
        "As loaded, before any lazy cut, which is a clause against a grid in pieces. "
        "Native constraints are those that a solver takes whole. "
        "A puzzle is left out where presolve, the reasoning before the search, solved it, "
        "or where the run failed."
    ),
}


def can_plot() -> bool:
    """Whether the plotting extra is installed."""
    return find_spec("matplotlib") is not None


def report_outputs(folder: PathLike) -> dict[str, Output]:
    """By name, the place for each file that a report can have. It raises if one is taken."""
    names = [_PAGE, *(f"table-{name}.{format}" for name in _NOTES for format in ("tex", "csv"))]
    if can_plot():
        names += [f"{name}.{format}" for name in _PLOTS for format in _IMAGES]
    return {name: Output.in_folder(folder, name, "compare", Replaces.OWN) for name in names}


def write_report(comparison: Scoreboard, outputs: Mapping[str, Output]) -> list[Path]:
    """Write the page, its plots and its tables, all or none, and return their paths in order."""
    files = {_PAGE: b""}
    files[_PAGE] = _page(comparison, files).encode(errors="backslashreplace")
    with Drafts() as drafts:
        for name, content in files.items():
            with drafts.open(outputs[name]) as stream:
                stream.buffer.write(content)
    return [Path(outputs[name].path) for name in files]


def _page(comparison: Scoreboard, files: dict[str, bytes]) -> str:
    """The page's HTML. Its plots and tables are added to `files`."""
    tables = paper_tables(comparison)
    plots = list(_plots(comparison, files)) if can_plot() else []
    for name, table in tables.items():
        for format, text in (("tex", table.latex()), ("csv", table.csv())):
            files[f"table-{name}.{format}"] = text.encode(errors="backslashreplace")
    measure = comparison.measure
    return render(
        "report.html",
        headline=headline(comparison),
        draws=DRAWS,
        level=LEVEL,
        confidence=f"{CONFIDENCE:.0%}",
        strictness=f"{STRICTNESS:.0%}",
        meaning=_MEANINGS[measure.words],
        alarms=comparison.shown_first(),
        runs=plural(len(comparison.rows), "run"),
        puzzles=plural(len(set(map(puzzle_key, comparison.rows))), "puzzle"),
        charge="the time limit" if measure.unit == "s" else "the highest count on its puzzle",
        scores=score_tables(comparison),
        tables=[(_NOTES[name], table) for name, table in tables.items()],
        plots=plots,
        no_plots="There is no run to plot." if can_plot() else NO_PLOTS,
        setting=_setting(comparison),
    )


def _plots(comparison: Scoreboard, files: dict[str, bytes]) -> Iterator[tuple[str, str, str]]:
    """Yield each plot's name, its image as an address, and its caption. Add it to `files` too."""
    from . import plots

    for name in _PLOTS:
        if len(comparison.scores) >= (2 if name == "scatter" else 1):
            figure = plots.figure(comparison, name)
            images = {format: plots.render(figure, format) for format in _IMAGES}
            files |= {f"{name}.{format}": image for format, image in images.items()}
            source = f"data:image/svg+xml;base64,{b64encode(images['svg']).decode()}"
            yield name, source, plots.CAPTIONS[name]


def _setting(comparison: Scoreboard) -> Table:
    def values(items: Iterable[object]) -> str:
        return "; ".join(dict.fromkeys("none" if item is None else str(item) for item in items))

    configs = [row["config"] for row in comparison.rows]
    machine = "{processor}, {cores} cores, {system}"
    versions = (item for row in comparison.rows for item in row["versions"].items())
    rows = [
        ("time limit (s)", values(config["timeout"] for config in configs)),
        ("memory limit (MiB)", values(config["memory"] for config in configs)),
        ("limit on solutions", values(config["limit"] for config in configs)),
        ("presolve", values(config["options"].get("presolve", True) for config in configs)),
        ("seeds", values(config["options"].get("seed") for config in configs)),
        ("repeats", str(1 + max(config["repeat"] for config in configs))),
        ("machine", values(machine.format_map(row["machine"]) for row in comparison.rows)),
        ("versions", values(f"{package} {version}" for package, version in versions)),
    ]
    return Table("Setting", ("", "value"), rows)
