"""What `solve` keeps of the solutions that stream past, in memory that does not grow with them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import IO, Any

from ..core.puzzle import Puzzle
from ..core.solution import Solution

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
        before, key, after = json.dumps(data | {"solutions": []}).partition('"solutions": [')
        yield before + key + json.dumps(data["solutions"][:_MOST_KEPT])[1:-1]
        if self._spool:
            with self._spool as spool:
                spool.seek(0)
                yield from iter(lambda: spool.read(2**16), "")
        yield after + "\n"


def _temporary_file() -> IO[str]:
    from tempfile import TemporaryFile

    return TemporaryFile("w+", encoding="ascii")
