"""Making a certificate: list the solutions, then have a fresh solver prove that none is left."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module

from ..core.files import PathLike
from ..core.geometry import Rows
from ..core.guard import call_within
from ..core.process.child import Child
from ..core.puzzle import Puzzle, check_puzzle
from ..encoder.constraints import Clause
from ..errors import BackendError
from ..solvers.checks import checked
from ..solvers.engine import Config
from ..solvers.entrance import open_search
from ..solvers.parallel.loading import preload
from ..solvers.search.listing import all_grids
from .certificate import ENCODING, Certificate, outputs_in

_PROVER = "cadical195"


def prove(
    puzzle: Puzzle, folder: PathLike | None = None, timeout: float | None = None
) -> Certificate:
    """A certificate of all the puzzle's solutions, written to `folder` if one is given.

    At the time limit it raises `TimeoutError`, and writes nothing.
    """
    if folder is not None:
        outputs_in(folder)  # refuses a folder that is taken, before the work
    check_puzzle(puzzle)
    certificate = call_within(timeout, puzzle, lambda: certify(puzzle))
    if folder is not None:
        certificate.write(folder)
    return certificate


def certify(
    puzzle: Puzzle, on_solution: Callable[[Rows], object] = lambda rows: None
) -> Certificate:
    """List the puzzle's solutions, calling `on_solution` with each, and prove that none is left."""
    solutions, cuts = list[Rows](), list[Clause]()
    with open_search(puzzle, Config("glucose4", ENCODING)) as search:
        # A short blocking clause would also shut out a solution with a stray piece, with no cut.
        search.model.answer.is_tight = False
        search.on_cuts = lambda _, found: cuts.extend(map(tuple, found))
        for grid in all_grids(search):
            solutions.append(checked(puzzle, grid, "glucose4").rows)
            on_solution(solutions[-1])
    unproved = Certificate(puzzle, tuple(sorted(solutions)), tuple(cuts), proof="")
    preload(_PROVER, import_module, "pysat.solvers")
    with Child.borrow(_PROVER) as child:
        child.start(_refute, unproved.dimacs)
        certificate = replace(unproved, proof=child.receive())
        child.receive()
    vars(certificate)["dimacs"] = unproved.dimacs  # so that writing it builds nothing
    return certificate


def _refute(formula: str) -> Iterator[str]:
    """In a child process: a DRAT proof that ends in the empty clause."""
    from pysat.solvers import Solver

    with Solver(name=_PROVER, with_proof=True) as solver:
        for line in formula.splitlines():
            if line[0] not in "cp":
                solver.add_clause(list(map(int, line.split()[:-1])))
        if solver.solve() is not False:
            raise BackendError(f"{_PROVER} found a model that the search had ruled out")
        steps = [step.strip() for step in solver.get_proof()]
    # The solver logs to a temporary file, and does not notice when that cannot grow.
    if "0" not in steps:
        raise BackendError(f"{_PROVER}'s proof is cut short; is there room for temporary files?")
    yield "\n".join(steps[: steps.index("0") + 1]) + "\n"
