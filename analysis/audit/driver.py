"""`audit`, of one formula or of a function or a program that writes formulas."""

import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from os.path import basename
from typing import Any

from ...core.guard import ANY_PUZZLE, guarded, latest_of
from ...core.limits import check_jobs, check_limit
from ...core.memory import rarely_collecting
from ...core.puzzle import Puzzle
from ...errors import InputError, OptionError, quoted
from ...kind.registry import KINDS
from ...solvers.backends import command_of
from .cnf import Cnf, read_cnf
from .equivalence import Comparer
from .findings import Audit
from .maps import NUMBERINGS, cell_literals, is_numbering, numberings_for
from .program import SKIP, program_findings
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
    check_jobs(jobs)
    if program is not None and clauses is not None:
        raise OptionError("give clauses or a program, not both")
    if program is not None or callable(clauses):
        if not (map is None or callable(map) or is_numbering(map)):
            maps = f"a function of the puzzle, or one of {'; '.join(NUMBERINGS)}"
            raise OptionError(f"the puzzles differ in size, so the map must be {maps}")
        _check_subject(puzzle)
        check_limit(tries)
        encoder = clauses if program is None else command_of(program)
        puzzles = cache(partial(puzzles_like, puzzle, seed, tries))
        run = partial(_audit_encoder, puzzles, encoder, jobs, timeout is not None)
    elif isinstance(puzzle, Puzzle):
        run = partial(_audit_formula, puzzle, cache(partial(read_cnf, clauses)))
    else:
        raise InputError(f"clauses need a puzzle, from load or from_dict, not {quoted(puzzle)}")
    about = puzzle if isinstance(puzzle, Puzzle) else ANY_PUZZLE
    stays_here = callable(clauses) or callable(map)
    work = guarded(_with_suggestion(run, map), timeout, None if stays_here else about)
    with rarely_collecting():
        return latest_of(work, first=Audit(puzzle if isinstance(puzzle, Puzzle) else None))


def _with_suggestion(run: Callable[..., Iterator[Audit]], map: Any) -> Generator[Audit, None, None]:
    """The findings; and where they differ, a usual numbering under which they would not."""
    for found in run(map):
        yield found
    if found.puzzle and found.equivalent is False and map is None and not found.stopped:
        for name in numberings_for(found.puzzle):
            if _last(run(name, is_brief=True)):
                yield replace(found, suggested_map=name)
                return


def _last(findings: Iterator[Audit]) -> Audit:
    return deque(findings, maxlen=1).pop()


def _audit_formula(
    puzzle: Puzzle, read: Callable[[], Cnf], map: Any, is_brief: bool = False
) -> Iterator[Audit]:
    cells = cell_literals(puzzle, map)
    yield from Comparer(puzzle, read(), cells).findings(is_brief)


def _check_subject(puzzle: object) -> None:
    if not (isinstance(puzzle, Puzzle) or (isinstance(puzzle, str) and puzzle in KINDS)):
        kinds = ", ".join(KINDS.names())
        raise InputError(f"expected a puzzle or one of {kinds}, not {quoted(puzzle)}")


def puzzles_like(puzzle: Puzzle | str, seed: int, tries: int | None) -> list[Puzzle]:
    """The puzzles on which an encoder is tried. Fewer `tries` are spread over all the sizes."""
    _check_subject(puzzle)
    if isinstance(puzzle, Puzzle):
        small = small_puzzles(puzzle.kind, seed) if puzzle.kind in KINDS else []
    elif not (small := small_puzzles(puzzle, seed)):
        raise OptionError(f"no small {puzzle} can be generated; give a puzzle to try")
    if tries and tries < len(small):
        small = [small[(i + 1) * len(small) // tries - 1] for i in range(tries)]
    own = [puzzle] if isinstance(puzzle, Puzzle) else []
    return sorted(small + own, key=lambda each: each.height * each.width)


def _audit_encoder(
    make_puzzles: Callable[[], list[Puzzle]],
    encoder: Callable[[Any], Any] | list[str],
    jobs: int | None,
    has_limit: bool,
    map: Any,
    is_brief: bool = False,
) -> Iterator[Audit]:
    """The findings up to the first puzzle that does not pass. The encoder may be a command."""
    puzzles, passed, tried, skipped = make_puzzles(), None, 0, 0
    if callable(encoder):
        each = (_function_findings(puzzle, encoder, map, is_brief) for puzzle in puzzles)
    else:
        each = program_findings(puzzles, encoder, partial(_judged, map, is_brief), jobs, has_limit)
    with closing(each):
        for puzzle in puzzles:
            yield Audit(puzzle, tried=tried + 1, skipped=skipped)
            found = None
            for found in next(each):
                if not found.equivalent:  # that is said only once every puzzle has passed
                    yield replace(found, tried=tried + 1, skipped=skipped)
            if found is None:
                skipped += 1
            elif found.equivalent:
                passed, tried = found, tried + 1
            else:
                return
    if passed is None:
        how = (
            "function raised NotImplementedError"
            if callable(encoder)
            else f"program exited with status {SKIP}"
        )
        raise InputError(f"the {how} for every puzzle")
    yield replace(passed, tried=tried, skipped=skipped)


def _judged(map: Any, is_brief: bool, puzzle: Puzzle, dimacs: str) -> Audit:
    return _last(_audit_formula(puzzle, partial(read_cnf, dimacs), map, is_brief))


def _function_findings(
    puzzle: Puzzle, encode: Callable[[Any], Any], map: Any, is_brief: bool
) -> Iterator[Audit]:
    """The findings on a function's clauses for one puzzle, or none if it skips that puzzle."""
    try:
        clauses = _clauses_from(encode, puzzle)
        yield from _audit_formula(puzzle, partial(read_cnf, clauses), map, is_brief)
    except NotImplementedError:
        return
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
