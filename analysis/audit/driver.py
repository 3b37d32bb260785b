"""`audit`, of one formula or of a function that writes formulas."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from os.path import basename
from typing import Any

from ...core.kinds import KINDS
from ...core.limits import Deadline
from ...core.memory import rarely_collecting
from ...core.puzzle import Puzzle
from ...errors import InputError, OptionError, quoted
from ...rules.generation import GENERATORS
from ...solvers.results import Interrupted
from .cnf import read_cnf
from .equivalence import Comparer
from .findings import Audit
from .maps import cell_literals
from .small_puzzles import small_puzzles


def audit(
    puzzle: Puzzle | str,
    clauses: Any,
    map: Any = None,
    timeout: float | None = None,
    *,
    seed: int = 0,
) -> Audit:
    """Whether the models of `clauses`, on the cells, are exactly the puzzle's solutions.

    `clauses` is a DIMACS file, a list of clauses, a python-sat `CNF` or a `Formula`. Cells are
    numbered as `encode` numbers them, unless `map` has their variables: as a grid, by (row,
    column), in a file, or from a function of the puzzle.

    `clauses` may also be a function from a puzzle to any of those. It is tried on small puzzles
    of the kind, drawn from `seed`, and then on `puzzle`, unless that is just a kind's name. It
    skips a puzzle by raising `NotImplementedError`.

    `timeout` is for all the work. Ctrl-C raises a `KeyboardInterrupt` whose `result` is the
    audit so far.
    """
    deadline = Deadline(timeout)
    if callable(clauses):
        found = _audit_function(_puzzles_like(puzzle, seed), clauses, map, deadline)
    elif isinstance(puzzle, Puzzle):
        found = _audit_formula(puzzle, clauses, map, deadline)
    else:
        raise InputError(f"clauses need a puzzle, from load or from_dict, not {quoted(puzzle)}")
    if found.stopped == "interrupt":
        raise Interrupted(found)
    return found


def _audit_formula(puzzle: Puzzle, clauses: Any, map: Any, deadline: Deadline) -> Audit:
    comparer, stopped = None, None
    try:
        cells = cell_literals(puzzle, map)
        with rarely_collecting():
            comparer = Comparer(puzzle, read_cnf(clauses, deadline), cells, deadline)
            comparer.run()
    except TimeoutError:
        stopped = "timeout"
    except MemoryError:
        stopped = "memory"
    except KeyboardInterrupt:
        stopped = "interrupt"
    return replace(Audit(puzzle) if comparer is None else comparer.found, stopped=stopped)


def _puzzles_like(puzzle: Puzzle | str, seed: int) -> list[Puzzle]:
    if isinstance(puzzle, Puzzle):
        small = small_puzzles(puzzle.kind, seed) if puzzle.kind in GENERATORS else []
        return sorted([*small, puzzle], key=lambda each: each.height * each.width)
    if not (isinstance(puzzle, str) and puzzle in KINDS):
        kinds = ", ".join(KINDS.names())
        raise InputError(f"expected a puzzle or one of {kinds}, not {quoted(puzzle)}")
    if not (small := small_puzzles(puzzle, seed)):
        raise OptionError(f"no small {puzzle} can be generated; give a puzzle to try")
    return small


def _audit_function(
    puzzles: list[Puzzle], encode: Callable[[Any], Any], map: Any, deadline: Deadline
) -> Audit:
    if not (map is None or callable(map)):
        raise OptionError("the puzzles differ in size, so the map must be a function of the puzzle")
    tried = skipped = 0
    for puzzle in puzzles:
        try:
            found = _audit_formula(puzzle, _clauses_from(encode, puzzle), map, deadline)
        except NotImplementedError:
            skipped += 1
            continue
        except KeyboardInterrupt:
            found = Audit(puzzle, stopped="interrupt")
        except InputError as error:
            example = f"pencilsat.from_dict({puzzle.to_dict(bare=True)})"
            raise InputError(f"{error}\nThe puzzle is {example}") from error.__cause__
        tried += 1
        if not found.equivalent:
            break
    if not tried:
        raise InputError("the function raised NotImplementedError for every puzzle")
    return replace(found, tried=tried, skipped=skipped)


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
