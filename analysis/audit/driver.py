"""`audit`, of one formula or of a function or a program that writes formulas."""

import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from os.path import basename
from typing import Any

from ...core.kinds import KINDS
from ...core.limits import NEVER, Deadline, check_jobs, check_limit
from ...core.memory import rarely_collecting
from ...core.puzzle import Puzzle
from ...errors import InputError, OptionError, quoted
from ...rules.generation import GENERATORS
from ...solvers.backends import command_of
from ...solvers.results import Interrupted
from .cnf import Cnf, read_cnf
from .equivalence import Comparer
from .findings import Audit
from .maps import NUMBERINGS, cell_literals, is_numbering, numberings_for
from .program import SKIP, Judge, audits
from .small_puzzles import small_puzzles


def audit(
    puzzle: Puzzle | str,
    clauses: Any = None,
    map: Any = None,
    timeout: float | None = None,
    *,
    seed: int = 0,
    program: str | None = None,
    tries: int | None = None,
    jobs: int | None = None,
) -> Audit:
    """Whether the models of `clauses`, on the cells, are exactly the puzzle's solutions.

    `clauses` is a DIMACS file, a list of clauses, a python-sat `CNF` or a `Formula`. Cells are
    numbered as `encode` numbers them, unless `map` has their variables: as a grid, by (row,
    column), in a file, from a function of the puzzle, or as one of the usual `NUMBERINGS`.

    `clauses` may also be a function from a puzzle to any of those. It is tried on small puzzles
    of the kind, drawn from `seed`, and then on `puzzle`, unless that is just a kind's name. It
    skips a puzzle by raising `NotImplementedError`. So is a `program`, in `jobs` processes: it
    reads a puzzle's JSON, prints DIMACS, and skips with the exit status 77.

    `timeout` is for all the work. Ctrl-C raises a `KeyboardInterrupt` whose `result` is the
    audit so far.
    """
    deadline = Deadline(timeout)
    check_jobs(jobs)
    if program is not None and clauses is not None:
        raise OptionError("give clauses or a program, not both")
    if program is not None or callable(clauses):
        if not (map is None or callable(map) or is_numbering(map)):
            maps = f"a function of the puzzle, or one of {'; '.join(NUMBERINGS)}"
            raise OptionError(f"the puzzles differ in size, so the map must be {maps}")
        encoder = clauses if program is None else command_of(program)
        run = partial(_audit_encoder, puzzles_like(puzzle, seed, tries), encoder, deadline, jobs)
    elif isinstance(puzzle, Puzzle):
        run = partial(_audit_formula, puzzle, cache(partial(read_cnf, clauses, deadline)), deadline)
    else:
        raise InputError(f"clauses need a puzzle, from load or from_dict, not {quoted(puzzle)}")
    found = run(map)
    if found.equivalent is False and map is None and not found.stopped:
        for name in numberings_for(found.puzzle):
            if (other := run(name, is_brief=True)) or other.stopped:
                stopped = other.stopped if other.stopped == "interrupt" else None
                found = replace(found, suggested_map=name if other else None, stopped=stopped)
                break
    if found.stopped == "interrupt":
        raise Interrupted(found)
    return found


def _audit_formula(
    puzzle: Puzzle, read: Callable[[], Cnf], deadline: Deadline, map: Any, is_brief: bool = False
) -> Audit:
    comparer, stopped = None, None
    try:
        cells = cell_literals(puzzle, map)
        with rarely_collecting():
            comparer = Comparer(puzzle, read(), cells, deadline)
            comparer.run(is_brief)
    except TimeoutError:
        stopped = "timeout"
    except MemoryError:
        stopped = "memory"
    except KeyboardInterrupt:
        stopped = "interrupt"
    return replace(Audit(puzzle) if comparer is None else comparer.found, stopped=stopped)


def puzzles_like(puzzle: Puzzle | str, seed: int, tries: int | None) -> list[Puzzle]:
    """The puzzles on which an encoder is tried. Fewer `tries` are spread over all the sizes."""
    check_limit(tries)
    if isinstance(puzzle, Puzzle):
        small = small_puzzles(puzzle.kind, seed) if puzzle.kind in GENERATORS else []
    elif not (isinstance(puzzle, str) and puzzle in KINDS):
        kinds = ", ".join(KINDS.names())
        raise InputError(f"expected a puzzle or one of {kinds}, not {quoted(puzzle)}")
    elif not (small := small_puzzles(puzzle, seed)):
        raise OptionError(f"no small {puzzle} can be generated; give a puzzle to try")
    if tries and tries < len(small):
        small = [small[(i + 1) * len(small) // tries - 1] for i in range(tries)]
    own = [puzzle] if isinstance(puzzle, Puzzle) else []
    return sorted(small + own, key=lambda each: each.height * each.width)


def _audit_encoder(
    puzzles: list[Puzzle],
    encoder: Callable[[Any], Any] | list[str],
    deadline: Deadline,
    jobs: int | None,
    map: Any,
    is_brief: bool = False,
) -> Audit:
    """Up to the first puzzle that does not pass. The encoder is a function or a command."""
    if callable(encoder):
        each = _function_audits(puzzles, encoder, partial(_judged, map, deadline, is_brief))
    else:  # its processes are ended from here
        each = audits(puzzles, encoder, partial(_judged, map, NEVER, is_brief), deadline, jobs)
    found, tried, skipped = None, 0, 0
    try:
        with closing(each):
            for latest in each:
                if latest is None:
                    skipped += 1
                    continue
                found, tried = latest, tried + 1
                if not found.equivalent:
                    break
    except KeyboardInterrupt:
        found = Audit(puzzles[min(tried + skipped, len(puzzles) - 1)], stopped="interrupt")
    if found is None:
        how = (
            "function raised NotImplementedError"
            if callable(encoder)
            else f"program exited with status {SKIP}"
        )
        raise InputError(f"the {how} for every puzzle")
    return replace(found, tried=tried, skipped=skipped)


def _judged(map: Any, deadline: Deadline, is_brief: bool, puzzle: Puzzle, clauses: Any) -> Audit:
    return _audit_formula(puzzle, partial(read_cnf, clauses, deadline), deadline, map, is_brief)


def _function_audits(
    puzzles: list[Puzzle], encode: Callable[[Any], Any], judge: Judge
) -> Generator[Audit | None, None, None]:
    for puzzle in puzzles:
        try:
            yield judge(puzzle, _clauses_from(encode, puzzle))
        except NotImplementedError:
            yield None
        except InputError as error:
            example = f"pencilsat.from_dict({puzzle.to_dict(bare=True)})"
            raise InputError(f"{error}\nThe puzzle is {example}") from error.__cause__


def _clauses_from(encode: Callable[[Any], Any], puzzle: Puzzle) -> Any:
    try:
        clauses = encode(puzzle)
        clauses = list(clauses) if isinstance(clauses, Iterator) else clauses
    except NotImplementedError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{basename(frame.filename)}, line {frame.lineno}, in {frame.name}"
        cause = f"the function raised {type(error).__name__}: {error} ({where})"
        raise InputError(cause) from error
    if clauses is None:
        raise InputError("the function returned None, and not its clauses")
    return clauses
