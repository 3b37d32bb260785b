"""`encode`, `decode`, `check` and `convert`: commands that need no solver."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Sequence

from .. import formats
from ..core.files import source_name
from ..core.geometry import Rows
from ..core.parsing.document import open_document
from ..core.puzzle import Puzzle, Violation
from ..encoder.export import decoding, dimacs
from ..encoder.options import ENCODING_OPTIONS
from ..errors import InputError, OptionError, plural
from ..formats.prolog import judge_facts
from ..puzzles.answers import Verdict
from ..puzzles.notation import notation_of
from ..solvers.results import Result, Stats
from . import Exit, entries, one_puzzle, options, outputs, screen

_MOST_SHOWN = 20


def encode(arguments: Namespace) -> Exit:
    """Write DIMACS."""
    outputs.check_output(arguments.output, [arguments.puzzle])
    outputs.warn_of_extension(arguments.output, "DIMACS", (".cnf", ".dimacs"))
    puzzle = one_puzzle(arguments)
    try:
        formula = dimacs.encode(puzzle, **options(arguments, ENCODING_OPTIONS))
    except InputError as error:
        raise error.at(source=source_name(arguments.puzzle)) from None
    screen.write(formula.chunks(), arguments.output)
    if not formula.complete:
        screen.note("this is a relaxation: without connectivity, some models are not solutions")
    return Exit.OK


def decode(arguments: Namespace) -> Exit:
    """Check and show another solver's answer."""
    decoded = decoding.decode(arguments.cnf, arguments.model)
    puzzle, solution = decoded.puzzle, decoded.solution
    if arguments.json:
        stopped = {True: "limit", False: None, None: "timeout"}[decoded.satisfiable]
        result = Result(puzzle, (solution,) if solution else (), stopped, Stats())
        violations = [violation._asdict() for violation in decoded.violations]
        details = {"message": decoded.message, "grid": decoded.rows, "violations": violations}
        screen.say_json(result.to_dict() | details)
        if not solution:
            screen.note(decoded.message)
    else:
        screen.say(f"{puzzle.name or puzzle.kind}: {decoded.message}")
        if decoded.rows:
            _show(puzzle, decoded.rows, decoded.violations)
    return Exit.OK if solution else Exit.LIMIT if decoded.satisfiable is None else Exit.NO


def check(arguments: Namespace) -> Exit:
    """Judge a solution, or all the solutions that a file states."""
    if arguments.solution is None:
        return _check_alone(arguments)
    puzzle = one_puzzle(arguments)
    document = open_document(arguments.solution)
    try:
        answer = notation_of(puzzle).read_answer(document, puzzle)
    except InputError as error:
        raise error.at(source=document.source) from None
    violations = answer.violations(puzzle)
    screen.say(f"{puzzle.name}: {'not a solution' if violations else 'a valid solution'}")
    if violations:
        _show(puzzle, answer.rows, violations)
    _list(answer.remarks)
    return Exit.NO if violations else Exit.OK


def _check_alone(arguments: Namespace) -> Exit:
    verdicts = [v for v in _own_solutions(arguments) if arguments.name in (None, v.name)]
    if not verdicts:
        raise OptionError(f"{arguments.puzzle} states no solution to check; give a SOLUTION file")
    for name, line, violations, remarks in verdicts:
        place = f" (line {line})" if line else ""
        screen.say(f"{name}{place}: {'wrong' if violations else 'valid'}")
        _list([*violations, *remarks])
    wrong = sum(bool(verdict.violations) for verdict in verdicts)
    screen.say(f"{plural(len(verdicts), 'solution')} checked, {wrong} failed")
    return Exit.NO if wrong else Exit.OK


def _own_solutions(arguments: Namespace) -> Iterator[Verdict]:
    document = open_document(arguments.puzzle, arguments.kind)
    facts = list(judge_facts(document)) if "solution(" in document.text else []
    yield from facts
    if not facts:
        for entry in formats.read_document(document, arguments.format, None):
            if isinstance(entry, InputError):
                raise entry
            for rows in entry.expect.solutions if entry.expect else ():
                yield Verdict(entry.name, None, entry.check(rows))


def _show(puzzle: Puzzle, rows: Rows, violations: Sequence[Violation]) -> None:
    at_fault = frozenset(cell for violation in violations for cell in violation.cells)
    screen.draw(puzzle.picture(rows)._replace(marked=at_fault))
    _list(violations)


def _list(violations: Sequence[Violation | str]) -> None:
    for violation in violations[:_MOST_SHOWN]:
        screen.say(f"  {violation}")
    if len(violations) > _MOST_SHOWN:
        screen.say(f"  and {len(violations) - _MOST_SHOWN:,} more")


def convert(arguments: Namespace) -> Exit:
    """Write the puzzles that can be read in another format, and report those that cannot."""
    outputs.check_output(arguments.output, [arguments.puzzle])
    format = outputs.puzzle_format(arguments.output, arguments.to)
    format = format or outputs.native_format(arguments.output)
    found = [entry for _, entry in entries(arguments, [arguments.puzzle])]
    statuses = [screen.complain(entry) for entry in found if isinstance(entry, InputError)]
    if puzzles := [entry for entry in found if isinstance(entry, Puzzle)]:
        try:
            text = outputs.puzzles_as_text(puzzles, format, arguments.output)
        except InputError as error:
            raise error.at(source=source_name(arguments.puzzle)) from None
        screen.write([text], arguments.output)
    return Exit.worst(statuses)
