"""A comparison's figures. matplotlib is an extra, and this module is imported on use."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import cycle
from statistics import fmean, median
from typing import Any

from ..errors import OptionError, missing_extra, plural, quoted
from ..views.terminal import printable
from .scoring import VIRTUAL_BEST, Score, Scoreboard

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter
except ImportError:
    raise missing_extra("plotting", "plots") from None

CAPTIONS = {
    "cactus": "Each configuration's solved puzzles, from its best to its worst.",
    "scatter": "The two best configurations. Each point is a puzzle; the lower value wins.",
    "size": "For each kind, the median at each grid size, with unsolved runs charged as in PAR-2.",
}


class _Figure(Figure):
    """A figure that a notebook shows without pyplot, and whose files have real fonts."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        # 42 is TrueType. Publishers refuse matplotlib's default, Type 3.
        with matplotlib.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        return render(self, "png", dpi=100)


def figure(comparison: Scoreboard, name: str, pair: tuple[str, str] | None = None) -> Figure:
    """One of the figures in `CAPTIONS`."""
    if name not in CAPTIONS:
        raise OptionError(f"unknown plot {quoted(name)}; choose from {', '.join(CAPTIONS)}")
    kinds = sorted(comparison.alike) if name == "size" and comparison.alike else [""]
    across, down = min(len(kinds), 2), (len(kinds) + 1) // 2
    drawn = _Figure(figsize=(8 + 2 * (across - 1), max(4.6, 3 * down)), layout="constrained")
    for place, kind in enumerate(kinds, 1):
        axes, labels = drawn.add_subplot(down, across, place), list(comparison.runs)
        if name == "scatter":
            labels = list(_scatter(axes, comparison, pair))
        elif name == "size":
            _size(axes, comparison, kind)
        else:
            _cactus(axes, comparison)
        axes.set_yscale("log")
        for axis in (axes.yaxis, *([axes.xaxis] if name != "cactus" else [])):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            if axis.get_view_interval()[1] > 12 * axis.get_view_interval()[0]:
                axis.set_minor_formatter(NullFormatter())
        remarks = ([*_remarks(comparison, labels)] if place == 1 else []) + (
            [_text(kind)] if kind else []
        )
        axes.set_title("\n".join(remarks), loc="left", fontsize="small")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    shown = {y: x for axes in drawn.axes for x, y in zip(*axes.get_legend_handles_labels())}
    if shown:
        drawn.legend(
            shown.values(), shown, loc="outside right upper", frameon=False, fontsize="small"
        )
    return drawn


def render(drawn: Figure, format: str, dpi: int = 150) -> bytes:
    """A figure as the content of a file."""
    buffer = BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "pencilsat"}):
        drawn.savefig(buffer, format=format, dpi=dpi)
    return buffer.getvalue()


def _remarks(comparison: Scoreboard, labels: Sequence[str]) -> Iterator[str]:
    """What a reader of the figure alone would miss."""
    scores, timed = comparison.scores, comparison.timed
    if refused := {p for label in labels for p in scores[label] if p not in timed[label]}:
        yield f"Not drawn: a licence's refusals, of {plural(len(refused), 'puzzle')}."
    groups = (group for groups in comparison.alike.values() for group in groups.values())
    if any(len(set(group) & set(labels)) > 1 for group in groups):
        yield "Configurations with the same formula share their times."


def _text(label: str) -> str:
    """A user's text, kept from being read as a formula."""
    return printable(label)[:60].replace("$", r"\$")


def _unit(comparison: Scoreboard) -> str:
    return "seconds" if comparison.measure.unit == "s" else comparison.measure.unit


def _drawable(comparison: Scoreboard, score: Score) -> float:
    """A logarithmic axis has no zero."""
    return max(score.seconds, 1e-5 if comparison.measure.unit == "s" else 0.5)


def _styles(comparison: Scoreboard) -> dict[str, dict[str, Any]]:
    styles: dict[str, dict[str, Any]] = {
        label: {"color": f"C{i % 10}", "marker": marker, "markersize": 3.5, "linewidth": 1.3}
        for i, (label, marker) in enumerate(zip(comparison.scores, cycle("os^Dv<>")))
    }
    return styles | {VIRTUAL_BEST: {"color": "black", "linestyle": "--", "linewidth": 1}}


def _cactus(axes: Axes, comparison: Scoreboard) -> None:
    styles = _styles(comparison)
    for label, scores in comparison.timed.items():
        times = sorted(_drawable(comparison, score) for score in scores.values() if score.solved)
        style: dict[str, Any] = styles[label] | {"markevery": max(1, len(times) // 25)}
        axes.plot(range(1, len(times) + 1), times, label=_text(label), **style)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="puzzles solved", ylabel=f"{_unit(comparison)} for one puzzle")
    if not any(score.solved for each in comparison.scores.values() for score in each.values()):
        axes.set_ylim(0.001, 1)


def _size(axes: Axes, comparison: Scoreboard, kind: str) -> None:
    styles = _styles(comparison)
    for label, scores in comparison.timed.items():
        sizes: dict[int, list[float]] = {}
        for score in sorted((x for x in scores.values() if x.kind == kind), key=lambda x: x.cells):
            sizes.setdefault(score.cells, []).append(_drawable(comparison, score))
        medians = list(map(median, sizes.values()))
        axes.plot(list(sizes), medians, label=_text(label), **styles[label])
    if not any(x.kind == kind for each in comparison.timed.values() for x in each.values()):
        axes.set(xlim=(1, 100), ylim=(0.001, 1))
    axes.set(xscale="log", xlabel="cells in the grid", ylabel=f"median {_unit(comparison)}")


def _scatter(axes: Axes, comparison: Scoreboard, pair: tuple[str, str] | None) -> Sequence[str]:
    """Draw two configurations against each other, and return their names."""
    scores = comparison.scores
    ranked = sorted(
        (label for label in scores if label != VIRTUAL_BEST),
        key=lambda label: fmean(score.seconds for score in scores[label].values()),
    )
    rivals = [label for label in ranked[1:] if scores[label] != scores[ranked[0]]]
    names = pair or [*ranked[:1], *(rivals or ranked[1:])[:1]]
    if len(names) < 2 or not set(names) <= set(scores):
        raise OptionError(f"a scatter plot needs two of these configurations: {', '.join(scores)}")
    first, second = (comparison.timed[name] for name in names)
    points: dict[str, list[tuple[float, float]]] = {}
    for puzzle, score in first.items():
        if puzzle in second:
            point = _drawable(comparison, score), _drawable(comparison, second[puzzle])
            points.setdefault(score.kind, []).append(point)
    for (kind, group), marker in zip(sorted(points.items()), cycle("os^D")):
        xs, ys = zip(*group)
        axes.scatter(xs, ys, s=18, alpha=0.7, marker=marker, linewidths=0, label=_text(kind))
    times = [time for group in points.values() for point in group for time in point] or [1.0]
    span = min(times) / 1.5, max(times) * 1.5
    axes.plot(span, span, color="grey", linewidth=0.8, zorder=0)
    axes.set(xscale="log", xlim=span, ylim=span, box_aspect=1)
    axes.set(
        xlabel=f"{_text(names[0])} ({_unit(comparison)})",
        ylabel=f"{_text(names[1])} ({_unit(comparison)})",
    )
    return names
