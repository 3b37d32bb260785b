"""What a comparison shows, in words. A winner is named only where it is shown to be one."""

from collections.abc import Sequence
from math import inf
from statistics import fmean

from ..core.words import listed
from ..errors import plural
from .bootstrap import CONFIDENCE, FEWEST_PUZZLES, Contrast, Estimate, contrast_of
from .scoring import PuzzleKey, Scoreboard

UNDECIDED = "too close to call"
_MOST_ADVISED = 5000  # puzzles


def ranked(board: Scoreboard) -> tuple[list[str], list[PuzzleKey]]:
    """Return the configurations that ran the most puzzles, from the best; and those puzzles."""
    most = max((set(board.timed[label]) for label in board.runs), key=len, default=set())
    labels, puzzles = [x for x in board.runs if most and set(board.timed[x]) == most], sorted(most)
    return sorted(labels, key=lambda label: fmean(board.values(label, puzzles))), puzzles


def contrast(board: Scoreboard, best: str, rival: str, puzzles: Sequence[PuzzleKey]) -> Contrast:
    """Return how a rival compares with the best on some puzzles."""
    scores = board.values(best, puzzles), board.values(rival, puzzles)
    return contrast_of(*scores, offset=board.measure.offset)


def winner(board: Scoreboard) -> str | None:
    """Return the configuration with the best PAR-2 score, if it is shown to beat each other one."""
    labels, puzzles = ranked(board)
    if len(labels) < 2 or not _solves_any(board, labels[0], puzzles):
        return None
    is_shown = all(contrast(board, labels[0], rival, puzzles).is_shown for rival in labels[1:])
    return labels[0] if is_shown else None


def headline(board: Scoreboard) -> str:
    """Return who won and by how much; or that this is not shown, and what would decide it."""
    labels, puzzles = ranked(board)
    by = f"by {board.measure.words} on {plural(len(puzzles), 'puzzle')}"
    doubt = " But some answers contradict each other." if board.disagreements else ""
    if not any(_solves_any(board, label, puzzles) for label in labels):
        advice = f", so it is {UNDECIDED}; raise the time limit" if labels[1:] else ""
        return f"No configuration solved a puzzle{advice}."
    best, *rivals = labels
    score = board.measure.with_unit(fmean(board.values(best, puzzles)))
    if not rivals:
        return f"{best} has no rival {by}. Its PAR-2 score is {score}.{doubt}"
    contrasts = {rival: contrast(board, best, rival, puzzles) for rival in rivals}
    if winner(board):
        margin = _margin(rivals[0], contrasts[rivals[0]])
        return f"The winner {by} is {best}, with a PAR-2 score of {score}. {margin}{doubt}"
    close = [rival for rival in rivals if not contrasts[rival].is_shown] or rivals
    verdict = f"It is {UNDECIDED} {by}, between {listed([best, *close])}."
    beaten = [rival for rival in rivals if rival not in close]
    if beaten:
        verdict += f" But {best} is shown to beat {listed(beaten)}."
    if board.values(best, puzzles) == board.values(close[0], puzzles):
        why = f"{best} and {close[0]} score alike on every puzzle, as when a switch does not apply."
        return f"{verdict} {why}{doubt}"
    needed = max(min(x.puzzles_needed() for x in contrasts[rival][:2]) for rival in close)
    advice = _advice(needed, len(puzzles))
    return f"{verdict} {_margin(close[0], contrasts[close[0]])} {advice}{doubt}"


def _solves_any(board: Scoreboard, label: str, puzzles: Sequence[PuzzleKey]) -> bool:
    return any(board.scores[label][puzzle].solved for puzzle in puzzles)


def _margin(rival: str, found: Contrast) -> str:
    overall = f"{found.overall.value:.2f} times as much in all{_in_brackets(found.overall)}"
    typical = f"{found.typical.value:.2f} times on a typical puzzle{_in_brackets(found.typical)}"
    return f"{rival} takes {overall}, and {typical}."


def _in_brackets(ratio: Estimate) -> str:
    interval = ratio.interval()
    return (
        f" ({CONFIDENCE:.0%} interval {interval[0]:.2f} to {interval[1]:.2f})" if interval else ""
    )


def _advice(needed: float, puzzles: int) -> str:
    if puzzles < FEWEST_PUZZLES:
        return f"An interval needs at least {FEWEST_PUZZLES} puzzles, and twenty may decide it."
    if needed == inf or needed > _MOST_ADVISED:
        return "More puzzles like these would hardly decide it; harder ones may."
    return f"If that gap is real, about {needed:,} such puzzles would decide it."
