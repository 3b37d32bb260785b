"""Someone's encoder as a program, run on many puzzles at once. Nothing here confines it."""

import json
import subprocess
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from tempfile import TemporaryFile

from ...core.limits import cores
from ...core.process.child import describe_exit
from ...core.process.pool import LocalPool, Work
from ...core.puzzle import Puzzle
from ...errors import InputError
from .cnf import MOST_BYTES
from .findings import Audit

SKIP = 77  # the exit status with which a program passes over a puzzle
_SECONDS = 30  # for one puzzle, where the audit has no time limit

#: Audits one puzzle's DIMACS text.
Judge = Callable[[Puzzle, str], Audit]


def program_findings(
    puzzles: Sequence[Puzzle], command: list[str], judge: Judge, jobs: int | None, has_limit: bool
) -> Generator[Iterator[Audit], None, None]:
    """Each puzzle's audit in order, or none if it is skipped. Closing it ends the programs."""
    waiting, running = list(enumerate(puzzles))[::-1], dict[int, int]()
    done: dict[int, Audit | None] = {}
    patience = None if has_limit else _SECONDS
    with closing(LocalPool(jobs or cores(), fork=True)) as pool:
        for index in range(len(puzzles)):
            while index not in done:
                for place in set(range(pool.size())) - running.keys():
                    if waiting:
                        running[place], own = waiting.pop()
                        arguments, rescue = (own, command, judge), partial(_lost, own)
                        pool.start(
                            place,
                            Work("the audit", _run, arguments, patience=patience, rescue=rescue),
                        )
                done |= {running.pop(x.place): x.value for x in pool.collect(0.1) if x.is_last}
            found = done.pop(index)
            yield iter([] if found is None else [found])


def _lost(puzzle: Puzzle, error: Exception, items: int) -> Audit:
    if isinstance(error, TimeoutError | MemoryError):
        return Audit(puzzle, stopped="timeout" if isinstance(error, TimeoutError) else "memory")
    return Audit(puzzle, error=str(error))


def _run(puzzle: Puzzle, command: list[str], judge: Judge) -> Generator[None, None, Audit | None]:
    yield  # the pool's patience counts from here
    with TemporaryFile() as given, TemporaryFile() as log:
        given.write(json.dumps(puzzle.to_dict(bare=True)).encode() + b"\n")
        given.seek(0)
        try:
            process = subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=log)
        except OSError as error:
            return Audit(puzzle, error=f"the program cannot be started: {error.strerror}")
        assert process.stdout
        with process:
            printed = process.stdout.read(MOST_BYTES + 1)
            if len(printed) > MOST_BYTES:
                process.kill()
                return Audit(puzzle, error=f"the program printed more than {MOST_BYTES >> 20} MiB")
        if process.returncode == SKIP:
            return None
        if process.returncode:
            log.seek(max(0, log.seek(0, 2) - 1000))
            return Audit(
                puzzle, error=f"the program {describe_exit(process.returncode, log.read())}"
            )
    try:
        return judge(puzzle, printed.decode("utf-8-sig", "replace").replace("\r", "") + "\n")
    except InputError as error:
        return Audit(puzzle, error=f"in the program's output, {error}")
