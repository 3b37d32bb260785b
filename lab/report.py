"""A comparison as one self-contained HTML page, with its plots and tables also as files."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from importlib.util import find_spec
from pathlib import Path

from ..core.files import PathLike
from ..core.output import Drafts, Output, Replaces
from ..errors import missing_extra, plural
from ..views.tables import Table
from ..views.terminal import printable
from .paper import paper_tables
from .scoring import Scoreboard, puzzle_key

NO_PLOTS = str(missing_extra("Plotting", "plots"))
_PAGE = "report.html"
_PLOTS, _IMAGES = ("cactus", "scatter", "size"), ("svg", "png", "pdf")
_STYLE = """
:root { color-scheme: light dark; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 1rem 0 1.5rem; min-width: 60%; }
caption { text-align: left; font-weight: 600; padding-bottom: .3rem; }
th, td { padding: .2rem .8rem; border-bottom: 1px solid #8884; font-variant-numeric: tabular-nums; }
td { overflow-wrap: anywhere; }
.wide { overflow-x: auto; font-size: 90%; }
.wide td { white-space: nowrap; }
figure { margin: 1.5rem 0; }
img { max-width: 100%; background: white; border-radius: 6px; }
.alarm { border: 2px solid #d9480f; border-radius: 6px; padding: 0 1rem; }
"""
_MEANINGS = {
    "wall time": "A run's wall time is that of encoding and solving, without starting a process or "
    "checking the solutions.",
    "CPU time": "A run's CPU time is that of all its processes, with loading its solver and "
    "checking the solutions.",
    "conflicts": "A conflict is a dead end of the solver's search, from which it learns a clause.",
    "lazy cuts": "A lazy cut is a clause that is added when a grid turns out to be in pieces.",
}
_TERMS = (
    "A configuration is a solver with its settings. A run is solved if it finished or reached the "
    "limit on solutions. PAR-2 is the mean, with each unsolved run charged twice {}. Of repeated "
    "runs, the median counts. The virtual best takes the best configuration for each puzzle."
)
#: What a reader must know about each of the paper's tables.
_NOTES = {
    "ranking": (
        "Configurations that give one solver the same formula on every puzzle of a kind share "
        "their score and their rank. One has no rank if it ran other puzzles than the rest, or if "
        "its licence refused some. The scores above count a refusal as unsolved."
    ),
    "sizes": "Of configurations with the same formula, only the first is listed from here on.",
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
    figures = _figures(comparison, files) if can_plot() else f"<p>{escape(NO_PLOTS)}</p>"
    tables = _tables(comparison, files)
    alarm = "".join(f'<div class="alarm">{t.html()}</div>' for t in comparison.shown_first())
    puzzles = len(set(map(puzzle_key, comparison.rows)))
    measure, runs = comparison.measure, plural(len(comparison.rows), "run")
    charge = "the time limit" if measure.unit == "s" else "the highest count on its puzzle"
    scores = "".join(table.html() for table in comparison.tables() if table.rows)
    sections = {
        "Scores": f"<p>{runs} on {plural(puzzles, 'puzzle')}. {_TERMS.format(charge)}</p>{scores}",
        "Tables for a paper": tables,
        "Plots": figures,
        "Method and machine": _setting(comparison).html(),
    }
    parts = list(enumerate((each for each in sections.items() if each[1]), 1))
    contents = "".join(f'<li><a href="#part-{i}">{name}</a></li>' for i, (name, _) in parts)
    body = "\n".join(f'<h2 id="part-{i}">{name}</h2>\n{text}' for i, (name, text) in parts)
    return f"""<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>pencilsat comparison</title><style>{_STYLE}</style></head>
<body>
<h1>Solver comparison</h1>
<p><strong>{escape(printable(comparison.headline()))}</strong></p>
<p>{_MEANINGS[measure.words]}</p>
{alarm or "<p>No two answers contradict each other.</p>"}
<nav><ol>{contents}</ol></nav>
{body}
</body>
</html>
"""


def _tables(comparison: Scoreboard, files: dict[str, bytes]) -> str:
    parts = []
    for name, table in paper_tables(comparison).items():
        for format, text in (("tex", table.latex()), ("csv", table.csv())):
            files[f"table-{name}.{format}"] = text.encode(errors="backslashreplace")
        if table.rows:
            parts.append(f'<p>{escape(_NOTES[name])}</p><div class="wide">{table.html()}</div>')
    return "\n".join(parts)


def _figures(comparison: Scoreboard, files: dict[str, bytes]) -> str:
    from .plots import CAPTIONS, figure, render

    parts = []
    for name in _PLOTS:
        if len(comparison.scores) < (2 if name == "scatter" else 1):
            continue
        drawn = figure(comparison, name)
        images = {format: render(drawn, format) for format in _IMAGES}
        files |= {f"{name}.{format}": image for format, image in images.items()}
        source = f"data:image/svg+xml;base64,{b64encode(images['svg']).decode()}"
        image_tag, caption = f'<img alt="{name} plot" src="{source}">', CAPTIONS[name]
        parts.append(f"<figure>{image_tag}<figcaption>{escape(caption)}</figcaption></figure>")
    return "\n".join(parts)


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
        ("repeats", str(1 + max(config["repeat"] for config in configs))),
        ("machine", values(machine.format_map(row["machine"]) for row in comparison.rows)),
        ("versions", values(f"{package} {version}" for package, version in versions)),
    ]
    return Table("Setting", ("", "value"), rows)
