"""`check`: marking many answers to one puzzle."""

import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..core.files import PathLike, source_name
from ..core.folders import files_among
from ..core.geometry import UNKNOWN
from ..core.guard import STOPS, guarded, reason_for, unless_interrupted
from ..core.puzzle import Puzzle
from ..errors import InputError, plural
from ..kind.registry import as_kind
from ..notation.document import Document, open_document
from ..notation.written import WrittenAnswer
from ..solvers.driver import solutions
from ..solvers.results import REASONS
from .count import count

_NONE = re.compile(
    r"""(^[^\w\n]*+(s\s+)?|:\ )
    (unsat(isfiable)?|inconsistent|(model\ is\ )?infeasible|(there\ is\ )?no\ solutions?)[^\w\n]*+$
    |"(status|result)":\s*+"(none|unsatisfiable)\"""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_REMARK = re.compile(r"[^\W\d_]{3}[ :]|[ (][^\W\d_]{3}|^[\s=]*+$|^(SAT|UNSAT)", re.IGNORECASE)


class Mark(NamedTuple):
    """The `verdict` is "right", "wrong", "unreadable", or "unsettled" if a limit came first.

    Only a list's mark has the numbers.
    """

    file: str
    verdict: str
    why: str
    missing: int | None = None
    wrong: int | None = None
    repeated: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The form that `check --json` prints."""
        return {key: value for key, value in self._asdict().items() if value is not None}


def check(
    puzzle: Puzzle,
    answers: PathLike | Iterable[PathLike],
    all: bool = False,
    timeout: float | None = None,
) -> list[Mark]:
    """A mark for each file, and for each file below each folder.

    An answer is a grid, or says that there is no solution. With `all`, it must list every solution
    once. `timeout` is for all the marking. Ctrl-C raises a `KeyboardInterrupt` whose `result` has
    the marks so far.
    """
    paths = files_among(answers)
    marks, stopped = marks_for(puzzle, paths, all, timeout)
    return unless_interrupted(marks, stopped)


def marks_for(
    puzzle: Puzzle, paths: Sequence[str], wants_all: bool, timeout: float | None
) -> tuple[list[Mark], str | None]:
    """A mark for each file, and why the marking was stopped, if it was."""
    marks, stopped = dict[int, Mark](), None
    try:
        with closing(guarded(_Marker(puzzle, wants_all).marks(paths), timeout, puzzle)) as found:
            marks.update(found)
    except STOPS as stop:
        stopped = reason_for(stop)
        for index, path in enumerate(paths):
            marks.setdefault(index, Mark(source_name(path), "unsettled", REASONS[stopped]))
    return [marks[index] for index in range(len(paths))], stopped


class _Marker:
    """Marks answers to one puzzle, which it solves only if it must, and then once."""

    def __init__(self, puzzle: Puzzle, wants_all: bool) -> None:
        self._puzzle, self._wants_all = puzzle, wants_all

    def marks(self, paths: Sequence[str]) -> Generator[tuple[int, Mark], None, None]:
        """Each file's index and mark. Those that need a search come last, and hold up no other."""
        waiting: dict[int, Callable[[], Mark]] = {}
        for index, path in enumerate(paths):
            mark = self._mark(path)
            if isinstance(mark, Mark):
                yield index, mark
            else:
                waiting[index] = mark
        for index, after_search in waiting.items():
            yield index, after_search()

    def _mark(self, path: str) -> Mark | Callable[[], Mark]:
        """The mark for one file, or the function that gives it if that takes a search."""
        file = source_name(path)
        try:
            document = open_document(path)
            if self._wants_all:
                return partial(self._of_list, file, list(self._grids(document)))
            if says_none(document, self._puzzle):
                return partial(self._of_denial, file)
            fault = self._fault(as_kind(self._puzzle).read_answer(document))
            return Mark(file, "wrong" if fault else "right", fault or "a valid solution")
        except InputError as error:
            line = f"line {error.line}: " if error.line else ""
            return Mark(file, "unreadable", line + error.cause)

    def _of_denial(self, file: str) -> Mark:
        if self._is_solvable:
            return Mark(file, "wrong", "it says that there is no solution, but there is")
        return Mark(file, "right", "there is no solution")

    def _fault(self, answer: WrittenAnswer) -> str:
        if left := "".join(answer.rows).count(UNKNOWN):
            return f"it leaves {plural(left, self._puzzle.answer_layout.noun)} open"
        first, *more = list(map(str, answer.violations(self._puzzle))) or [""]
        return first + (f", and {plural(len(more), 'more fault')}" if more else "")

    def _of_list(self, file: str, answers: list[WrittenAnswer]) -> Mark:
        faults = [(i, x) for i, answer in enumerate(answers, 1) if (x := self._fault(answer))]
        wrong = {number for number, _ in faults}
        right = [answer.rows for number, answer in enumerate(answers, 1) if number not in wrong]
        missing, repeated = self._count - len(set(right)), len(right) - len(set(right))
        parts = [f"{missing:,} of {plural(self._count, 'solution')} missing"] if missing else []
        parts += [f"{len(faults):,} wrong (grid {i}: {fault})" for i, fault in faults[:1]]
        parts += [f"{repeated:,} repeated"] if repeated else []
        why = "; ".join(parts) or f"all of {plural(self._count, 'solution')}, each once"
        return Mark(file, "wrong" if parts else "right", why, missing, len(faults), repeated)

    @cached_property
    def _is_solvable(self) -> bool:
        return bool(list(solutions(self._puzzle, 1)))

    @cached_property
    def _count(self) -> int:
        counted = count(self._puzzle)
        if not counted.complete:
            raise MemoryError
        return counted.count

    def _grids(self, document: Document) -> Iterator[WrittenAnswer]:
        """A blank line ends a grid, unless that is unfinished: a picture may have such lines."""
        if says_none(document, self._puzzle):
            return
        text, first, error, found = "", 1, None, 0
        for number, block in _blocks(document, self._puzzle.answer_layout.height):
            first, text = (first, text + block) if text else (number, block)
            try:
                yield as_kind(self._puzzle).read_answer(Document(text, document.source))
                text, error, found = "", None, found + 1
            except InputError as fault:
                if all(map(_REMARK.search, text.split("\n"))):
                    text = ""
                    continue
                error = error or InputError(fault.cause, first + (fault.line or 1) - 1)
                if text.count("\n") > 2 * self._puzzle.answer_layout.height + self._puzzle.height:
                    break
        if error or not found:
            raise error or InputError("it has no grid, and does not say that there is no solution")


def says_none(document: Document, puzzle: Puzzle) -> bool:
    """Whether an answer says that there is no solution. A lister says so after its last grid."""
    if not _NONE.search(document.text):
        return False
    layout = puzzle.answer_layout
    rows = (
        re.sub(r"[\s,]", "", line.text)
        for line in document.lines()
        if not _REMARK.search(line.text)
    )
    return not any(
        len(row) == layout.width or row.startswith("+-") for row in rows if not _NONE.search(row)
    )


def _blocks(document: Document, height: int) -> Iterator[tuple[int, str]]:
    """The parts between which a grid may end, each after the number of its first line."""
    with suppress(ValueError, RecursionError, TypeError, LookupError):
        data = json.loads(document.text)
        grids = data["solutions"] if isinstance(data, dict) else data
        if isinstance(grids[0], list) and isinstance(grids[0][0], list | str):
            yield from ((1, json.dumps(grid)) for grid in grids)
            return
    first, lines = 1, list[str]()
    for number, line in enumerate(document.text.split("\n"), 1):
        is_heading = re.fullmatch(r"\s*solution \d+:?\s*", line, re.IGNORECASE)
        is_whole = len(lines) >= height or "]" in "".join(lines[-1:])
        is_end = line.strip() == "-" * 10 and is_whole  # as MiniZinc has it
        lines.append("" if is_heading or is_end else line)
        if not lines[-1].strip():
            yield first, "\n".join([*lines, ""])
            first, lines = number + 1, []
    yield first, "\n".join(lines)
