"""`check` and `convert`."""

import os
from argparse import Namespace
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial

from .. import formats
from ..core.clue import Violation
from ..core.folders import files_among
from ..core.geometry import UNKNOWN, Rows
from ..core.guard import ANY_PUZZLE, call_within, guarded
from ..core.limits import Deadline
from ..core.puzzle import Puzzle
from ..errors import OptionError, plural
from ..formats.prolog import judge_facts
from ..notation.document import Document, open_document, puzzles_or_raise
from ..notation.written import Judgement, WrittenAnswer
from ..solvers.driver import solutions
from . import Exit, marking, one_puzzle, options, outputs, screen, written_answer

_MOST_SHOWN, _MOST_EXPLAINED = 20, 3


def check(arguments: Namespace) -> Exit:
    """Judge one answer, or mark many, or judge the solutions that a file states."""
    from ..analysis.check import says_none

    is_table = arguments.all or arguments.json or arguments.csv or arguments.files[1:]
    if not arguments.files:
        if is_table:
            raise OptionError("--all, --json and --csv need an ANSWER")
        return _check_alone(arguments)
    puzzle, path = one_puzzle(arguments), arguments.files[0]
    if is_table or os.path.isdir(path):
        return _mark(puzzle, arguments)
    if says_none(document := open_document(path), puzzle):
        is_solvable = list(solutions(puzzle, 1, timeout=arguments.timeout))
        verdict = "wrong: there is a" if is_solvable else "right: there is no"
        screen.say(f"{puzzle.name}: {verdict} solution")
        return Exit.NO if is_solvable else Exit.OK
    deadline = Deadline(arguments.timeout)
    answer, violations = call_within(arguments.timeout, puzzle, partial(_judged, puzzle, document))
    if violations is None:
        return _check_so_far(puzzle, answer, deadline)
    screen.say(f"{puzzle.name}: {'not a solution' if violations else 'a valid solution'}")
    if violations:
        show_violations(puzzle, answer.rows, violations)
    _list(answer.remarks)
    return Exit.NO if violations else Exit.OK


def _judged(puzzle: Puzzle, document: Document) -> tuple[WrittenAnswer, list[Violation] | None]:
    """The answer in a file, and what is wrong with it unless it is only half solved."""
    answer = written_answer(puzzle, document)
    return answer, None if UNKNOWN in "".join(answer.rows) else answer.violations(puzzle)


def _mark(puzzle: Puzzle, arguments: Namespace) -> Exit:
    from ..analysis.check import Mark, marks_for

    columns = Mark._fields if arguments.all else Mark._fields[:3]
    table = outputs.table(arguments.csv, "check")
    paths = files_among(arguments.files, filter(None, (arguments.csv, arguments.puzzle)))
    with screen.progress(lambda: f"{puzzle.name}: marking"):
        marks, stopped = marks_for(puzzle, paths, arguments.all, arguments.timeout)
    lines = [mark.to_dict() for mark in marks]
    status = marking.report(str(puzzle.name), lines, columns, arguments, table)
    return Exit.worst([status, Exit.after(stopped)])


def _check_so_far(puzzle: Puzzle, answer: WrittenAnswer, deadline: Deadline) -> Exit:
    """A half-solved grid is right so far if some solution has all its marks."""
    from ..analysis.steps.marks import is_right_so_far
    from .steps import walked

    with screen.progress(lambda: f"{puzzle.name}: checking"):
        search = partial(is_right_so_far, puzzle, answer.rows)
        is_right = call_within(deadline.remaining(), puzzle, search)
    if is_right and not answer.faults:
        left = plural("".join(answer.rows).count(UNKNOWN), puzzle.answer_layout.noun)
        screen.say(f"{puzzle.name}: right so far, with {left} open")
        return Exit.OK
    verdict = "the puzzle has no solution" if is_right is None else "not right so far"
    screen.say(f"{puzzle.name}: {verdict}")
    _list(answer.faults)
    if is_right is False:
        walk = walked(puzzle, answer.rows, _MOST_EXPLAINED, deadline.remaining(), is_shown=True)
        screen.say(walk.summary)
    return Exit.NO


def _check_alone(arguments: Namespace) -> Exit:
    checked = wrong = 0
    with closing(guarded(_own_solutions(arguments), arguments.timeout, ANY_PUZZLE)) as verdicts:
        for name, line, violations, remarks in verdicts:
            if arguments.name in (None, name):
                place = f" (line {line})" if line else ""
                screen.say(f"{name}{place}: {'wrong' if violations else 'valid'}")
                _list([*violations, *remarks])
                checked, wrong = checked + 1, wrong + bool(violations)
    if not checked:
        raise OptionError(f"{arguments.puzzle} states no solution to check; give a SOLUTION file")
    screen.say(f"{plural(checked, 'solution')} checked, {wrong} failed")
    return Exit.NO if wrong else Exit.OK


def _own_solutions(arguments: Namespace) -> Generator[Judgement, None, None]:
    document = open_document(arguments.puzzle, arguments.kind)
    facts = list(judge_facts(document)) if "solution(" in document.text else []
    yield from facts
    if not facts:
        for puzzle in puzzles_or_raise(formats.read_document(document, arguments.format, None)):
            if puzzle.expect:
                for rows in puzzle.expect.solutions:
                    yield Judgement(puzzle.name, None, puzzle.check(rows))


def show_violations(puzzle: Puzzle, rows: Rows, violations: Sequence[Violation]) -> None:
    """Draw a grid with the cells at fault marked, and list what is wrong."""
    at_fault = frozenset(cell for violation in violations for cell in violation.cells)
    screen.draw(puzzle.picture(rows)._replace(marked=at_fault))
    if len(violations) > _MOST_SHOWN:  # then one of each rule comes first
        firsts = {violation.rule: violation for violation in reversed(violations)}
        violations = sorted(
            violations, key=lambda violation: violation is not firsts[violation.rule]
        )
    _list(violations)


def _list(violations: Sequence[Violation | str]) -> None:
    screen.say(*(f"  {violation}" for violation in violations[:_MOST_SHOWN]))
    if len(violations) > _MOST_SHOWN:
        screen.say(f"  and {len(violations) - _MOST_SHOWN:,} more")


def convert(arguments: Namespace) -> Exit:
    """Write the puzzles in another format, and report those that cannot be read or written."""
    from ..lab.converting import converting

    output = None if arguments.output == "-" else arguments.output
    settings = options(arguments, ("to", "caption", "format", "kind", "name"))
    converted = converting(arguments.puzzle, output, **settings)
    statuses = list(map(screen.complain, converted.errors))
    if output is None and converted.content is not None:
        screen.save(converted.content)
    return Exit.worst(statuses)
