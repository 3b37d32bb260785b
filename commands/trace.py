"""`trace`."""

from argparse import Namespace
from contextlib import closing

from ..analysis.trace import trace as rounds_of
from ..core.guard import STOPS, reason_for
from ..errors import plural
from ..solvers.results import summary_of
from . import Exit, one_puzzle, options, outputs, screen

_MOST_DRAWN = 60  # rounds in an SVG


def trace(arguments: Namespace) -> Exit:
    """Show each round of the lazy loop, up to the limit on solutions."""
    svg = outputs.file(arguments.svg, "trace", outputs.SVG)
    puzzle = one_puzzle(arguments)
    rounds = rounds_of(puzzle, arguments.solver, arguments.timeout, **options(arguments))
    number, solutions, cuts, stopped, drawn = 0, 0, 0, None, []
    try:
        with closing(rounds):
            for number, each in enumerate(rounds, 1):
                solutions, cuts = solutions + (not each.cuts), cuts + len(each.cuts)
                heading = f"round {number}: {each.verdict}"
                if svg and number <= _MOST_DRAWN:
                    drawn.append(each.picture().noting(heading))
                if arguments.json:
                    screen.say_json({"round": number, **each.to_dict()})
                else:
                    screen.say(heading)
                    if screen.is_drawable(puzzle):
                        screen.draw(each.picture())
                    screen.say(*each.lines(), "")
                if solutions == arguments.limit or (screen.reader_left.is_set() and not svg):
                    stopped = "limit"
                    break
    except STOPS as stop:
        stopped = reason_for(stop)
    totals = f"{plural(number, 'round')}, {plural(cuts, 'cut')}: {summary_of(solutions, stopped)}"
    ending = totals if stopped else f"the solver has no candidate left, after {totals}"
    (screen.note if arguments.json else screen.say)(ending)
    status = Exit.after(stopped) if solutions or stopped else Exit.NO
    if svg:
        from ..views.svg import sheet

        more = f" (the first {_MOST_DRAWN} are drawn)" if number > _MOST_DRAWN else ""
        screen.save(sheet([(f"{puzzle.name}: {totals}{more}", drawn)]), svg, status.is_answer)
    return status
