"""`generate`."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from time import perf_counter

from ..analysis.generate.series import Missed, generate_many
from ..core.puzzle import Puzzle
from ..core.words import cells_in_words
from ..errors import NotFoundError, OptionError, plural
from ..formats import dumps
from ..formats.saving import (
    PuzzleFolder,
    content_of,
    extensions_of,
    file_in_format,
    is_folder,
    puzzle_format,
)
from . import Exit, options, screen
from .kind_options import chosen_options

_FEW_PIXELS, _SILENCE = 20, 5  # the latter in seconds
_THIN = "thin lines make poor nonograms, so thicken them or use a smaller --size"


_SETTINGS = (
    *("minimal", "no_solution", "difficulty", "symmetry", "mask", "clues"),
    *("picture", "threshold", "crop", "count", "jobs", "timeout"),
)


def generate(arguments: Namespace) -> Exit:
    """Write new puzzles. Whatever ends the work early, those that are finished are kept."""
    output = arguments.output
    if arguments.picture and arguments.count > 1:
        raise OptionError("a picture makes one puzzle, so it takes no --count")
    format = puzzle_format(output, arguments.to)
    folder = file = None
    if format and is_folder(output):
        folder = PuzzleFolder(output, "generate", format)
    else:
        file = file_in_format(output, "generate", extensions_of(format))
    is_streamed = output in (None, "-") and format in (None, "jsonl")
    sizes = list(dict.fromkeys(arguments.size or [(None, None)]))
    made, wanted, statuses = list[Puzzle](), len(sizes) * arguments.count, list[Exit]()
    aim = _Aim(arguments.difficulty)
    try:
        with (
            screen.progress(
                lambda: f"{len(made)} generated{aim.words}", lambda: len(made) / wanted
            ),
            closing(_puzzles(arguments, sizes, aim, statuses)) as puzzles,
        ):
            for puzzle in puzzles:
                if folder:
                    folder.add(puzzle)
                elif format:  # one that cannot hold it, or several, says so before more is made
                    content_of([puzzle] * min(wanted, 2), format, output)
                made.append(puzzle)
                if arguments.picture:
                    _show_changes(puzzle)
                if is_streamed:
                    screen.write([dumps(puzzle)])
                if screen.reader_left.is_set():
                    break
    finally:
        if made and not is_streamed:
            if not folder:
                screen.save(content_of(made, format, output), file, len(made) == wanted)
            if len(made) < wanted:
                screen.note(f"kept {len(made):,} of {plural(wanted, 'puzzle')}")
    return Exit.worst(statuses)


def _puzzles(
    arguments: Namespace,
    sizes: list[tuple[int | None, int | None]],
    aim: "_Aim",
    statuses: list[Exit],
) -> Generator[Puzzle, None, None]:
    """Yield the puzzles of each size. A failure is reported, and its status added to `statuses`."""
    seed = arguments.seed
    if seed is None:  # a picture gives the same puzzle each time
        seed = 0 if arguments.picture else secrets.randbelow(10**6)
    settings = options(arguments, _SETTINGS) | chosen_options(arguments)
    settings |= {"unique": not arguments.solvable_only, "progress": aim}
    for height, width in sizes:
        try:
            with closing(generate_many(arguments.kind, height, width, seed, **settings)) as series:
                for each in series:
                    if isinstance(each, Missed):
                        statuses.append(_report(each, arguments))
                    elif arguments.picture and sizes[1:]:
                        yield each.replace(name=f"{each.name}-{height}x{width}")
                    else:
                        yield each
        except NotFoundError as error:
            statuses.append(screen.complain(error))


def _report(missed: Missed, arguments: Namespace) -> Exit:
    if isinstance(missed.error, TimeoutError):
        screen.note(
            f"the time ran out{f'; {_THIN}' if arguments.picture else f' for seed {missed.seed}'}"
        )
        return Exit.LIMIT
    return screen.complain(OptionError(f"seed {missed.seed}: {missed.error}"))


class _Aim:
    """The progress towards a grade. Where no terminal shows it, there is a line now and then."""

    def __init__(self, grade: str | None) -> None:
        self._grade, self._said, self.words = grade, perf_counter(), ""

    def __call__(self, done: int, most: int) -> None:
        self.words = f"; {done:,} of at most {most:,} tries for the grade {self._grade}"
        if perf_counter() - self._said > _SILENCE and not sys.stderr.isatty():
            self._said = perf_counter()
            screen.note(self.words.removeprefix("; "))


def _show_changes(puzzle: Puzzle) -> None:
    assert puzzle.expect
    changed = puzzle.meta["changed"]
    if changed:
        pixels = f"{plural(len(changed), 'pixel')} changed to make it unique"
        detail = f"; {_THIN}" if len(changed) > _FEW_PIXELS else f": {cells_in_words(changed)}"
        screen.note(f"{puzzle.name}: {pixels}{detail}")
    elif puzzle.expect.count:
        screen.note(f"{puzzle.name}: the picture is unique as it is")
    picture = puzzle.picture(puzzle.expect.solutions[0])
    screen.draw(picture._replace(marked=frozenset(changed)), aside=True)
