"""`solve`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from time import process_time
from typing import IO, Any

from ..core.files import source_name
from ..core.guard import STOPS, reason_for
from ..core.layout import NumberLayout
from ..core.puzzle import Puzzle, Solution
from ..errors import InputError, PencilsatError, plural, unexpected
from ..kind.registry import as_kind
from ..solvers.driver import Run
from ..solvers.options import OPTIONS, check_options
from ..solvers.results import Result, Stats, error_dict
from ..solvers.search.warm import WarmSolvers
from . import Exit, entries, options, outputs, screen, time_left


def solve(arguments: Namespace) -> Exit:
    """Solve each puzzle in turn. One that fails does not keep the others from their turn."""
    with WarmSolvers() as warm:
        return _solve_all(arguments, warm)


def _solve_all(arguments: Namespace, warm: WarmSolvers) -> Exit:
    check_options(arguments.solver, options(arguments))
    svg = outputs.file(arguments.svg, "solve", outputs.SVG)
    statuses, drawings = set[Exit](), []
    settings = options(arguments, (*OPTIONS, "limit", "solver", "objective", "jobs"))
    settings = {name: value for name, value in settings.items() if value is not None}
    start = process_time()
    for source, entry in entries(arguments, arguments.puzzles):
        try:
            if isinstance(entry, InputError):
                raise entry
            timeout = time_left(arguments.timeout, entry, start)
            result = _solve_one(Run(entry, timeout=timeout, warm=warm, **settings), arguments)
        except (OSError, MemoryError):
            raise
        except Exception as fault:
            error = fault if isinstance(fault, PencilsatError) else unexpected(fault)
            if isinstance(error, InputError):
                error = error.at(source=source_name(source), name=entry.name)
            elif not arguments.json:
                error = type(error)(f"{entry.name}: {error}")
            statuses.add(screen.complain(error))
            if arguments.json:
                screen.say_json(error_dict(entry.name, getattr(entry, "kind", None), str(error)))
            continue
        finally:
            start = process_time()
        statuses.add(Exit.NO if result.status == "none" else Exit.after(result.stopped))
        if arguments.svg:
            drawings.append((result.caption(), result.pictures()))
        if result.stopped == "interrupt" or _is_pointless(arguments):
            break
    if drawings:
        from ..views.svg import sheet

        screen.write([sheet(drawings)], svg, Exit.worst(statuses).is_answer)
    return Exit.worst(statuses)


def _solve_one(run: Run, arguments: Namespace) -> Result:
    puzzle = run.puzzle
    has_pictures = arguments.style == "picture" and not arguments.json
    if has_pictures:
        size = f"{puzzle.height}x{puzzle.width}"
        screen.say(f"{puzzle.name} ({puzzle.kind}, {size}) {puzzle.credit}".strip())

    def describe() -> str:
        return f"{puzzle.name}: {plural(run.count, 'solution')}, {plural(run.meter.cuts, 'cut')}"

    found = Collector(puzzle, arguments.json)
    try:
        with screen.progress(describe), closing(iter(run)) as solutions:
            for solution in solutions:
                found.add(solution)
                if not arguments.json:
                    _show(solution, run.count, arguments.style)
                if _is_pointless(arguments):
                    raise BrokenPipeError
    except STOPS as stop:
        run.stopped = reason_for(stop)
    result = run.result(found.sample)
    if left_out := found.count - len(found.sample):
        result = replace(result, left_out=left_out)

    summary = result.summary
    if result.stopped == "limit":
        summary += " (--all lists every one)"
    if arguments.json:
        screen.write(found.json_line(result.to_dict()))
    elif has_pictures:
        screen.write([f"{summary}\n\n"])
    else:
        screen.note(f"{puzzle.name}: {summary}")
    if result.status == "none":
        screen.doubt_reading(puzzle)
    if arguments.stats:
        screen.note(_in_words(result.stats))
    if mismatch := result.mismatch():
        screen.note(f"warning: {puzzle.name} differs from what its file says: {mismatch}")
    return result


def _is_pointless(arguments: Namespace) -> bool:
    return screen.reader_left.is_set() and not arguments.svg


def _show(solution: Solution, number: int, style: str) -> None:
    puzzle, rows, gap = solution.puzzle, solution.rows, ("\n" if number > 1 else "")
    if style == "picture":
        if number > 1:
            screen.say(f"solution {number}:")
        if screen.is_drawable(puzzle):
            screen.draw(puzzle.picture(rows))
        else:
            screen.write(["\n".join(rows), "\n"])
    elif style == "grid" and not isinstance(puzzle.answer_layout, NumberLayout):
        screen.write([gap, "\n".join(rows), "\n"])
    else:
        screen.write([gap, as_kind(puzzle).write_answer(rows)])


def _in_words(stats: Stats) -> str:
    counts = {
        "variable": stats.variables,
        "clause": stats.clauses,
        "native constraint": stats.native_constraints,
        "call": stats.calls,
        "cut": stats.cuts,
        "conflict": stats.conflicts,
    }
    sizes = ", ".join(plural(number, noun) for noun, number in counts.items() if number is not None)
    return (
        f"{stats.solver}: encode {stats.encode_time:.4f} s, solve {stats.solve_time:.4f} s, {sizes}"
    )


# ---- What `solve` keeps of the solutions that stream past, in memory that does not grow with them.

_MOST_KEPT = 1000


class Collector:
    """`sample` has the first solutions, and each later one that shows something new.

    That is an expected solution, or one in which a cell differs that never did before. So the
    sample draws, and is compared with `expect`, just as the whole list would be.
    """

    def __init__(self, puzzle: Puzzle, for_json: bool) -> None:
        self.sample: list[Solution] = []
        self._expected = set(puzzle.expect.solutions if puzzle.expect else ())
        self._for_json = for_json
        self._first = self._differing = self.count = 0
        self._spool: IO[str] | None = None

    def add(self, solution: Solution) -> None:
        """Take note of one more solution."""
        cells = int.from_bytes("".join(solution.rows).encode("ascii", "replace"))
        self._first, self.count = self._first or cells, self.count + 1
        before, self._differing = self._differing, self._differing | cells ^ self._first
        if self.count <= _MOST_KEPT or before != self._differing or solution.rows in self._expected:
            self.sample.append(solution)
        if self._for_json and self.count > _MOST_KEPT:
            self._spool = self._spool or _temporary_file()
            self._spool.write(", " + json.dumps(solution.rows))

    def json_line(self, data: dict[str, Any]) -> Iterator[str]:
        """The result's JSON, with every solution in place of the sample's."""
        if not self._spool:
            yield json.dumps(data) + "\n"
            return
        before, key, after = json.dumps(data | {"solutions": []}).partition('"solutions": [')
        yield before + key + json.dumps(data["solutions"][:_MOST_KEPT])[1:-1]
        with self._spool as spool:
            spool.seek(0)
            yield from iter(lambda: spool.read(2**16), "")
        yield after + "\n"


def _temporary_file() -> IO[str]:
    from tempfile import TemporaryFile

    return TemporaryFile("w+", encoding="ascii")
