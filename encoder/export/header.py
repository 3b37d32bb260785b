"""The comments at the top of an exported file, which let `decode` do without any other file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.kinds import from_dict
from ...core.puzzle import Puzzle
from ...errors import InputError
from ..answer import Answer
from .target import TARGETS

_PUZZLE = "puzzle "
_COMPLETE = "complete: the models, on the cells, are the solutions"
_RELAXATION = "RELAXATION: connectivity is left out, so some models are not solutions"
_SIDE = "SIDE CONSTRAINTS: some are added to the puzzle's rules"
_LINE_LENGTH = 120


class Header(NamedTuple):
    """What a file is a formula of."""

    puzzle: Puzzle
    to: str
    complete: bool
    has_side_constraints: bool

    def comments(self, encoding: object) -> Iterator[str]:
        """The comments' texts."""
        yield f"pencilsat {self.to} 1"
        yield Answer.of(self.puzzle).numbering()
        yield _COMPLETE if self.complete else _RELAXATION
        if self.has_side_constraints:
            yield _SIDE
        yield f"encoding {json.dumps(encoding)}"
        # In ASCII and without spaces, no title can end a comment or lose anything at a line's end.
        text = json.dumps(self.puzzle.replace(expect=None).to_dict(), separators=(",", ":"))
        text = text.replace(" ", "\\u0020")
        for start in range(0, len(text), _LINE_LENGTH):
            yield _PUZZLE + text[start : start + _LINE_LENGTH]

    @classmethod
    def read(cls, text: str) -> Header:
        """The header of a file's text."""
        mark = re.search(r"^[^\S\n]*+(\S+) pencilsat (\S+) 1[^\S\n]*$", text, re.MULTILINE)
        if not mark or mark[2] not in TARGETS:
            cause = "expected a file from pencilsat encode, with a line such as"
            raise InputError(f"{cause} 'c pencilsat dimacs 1'", 1)
        sign = re.escape(mark[1])
        block = re.compile(rf"(?:\s*+{sign} .*+)*+").match(text, mark.end())
        comments = re.findall(rf"{sign} (.*\S)", block[0] if block else "")
        parts = [each.removeprefix(_PUZZLE) for each in comments if each.startswith(_PUZZLE)]
        try:
            data = json.loads("".join(parts))
        except (ValueError, RecursionError):
            raise InputError(f"the '{mark[1]} puzzle' comments are missing or damaged") from None
        return cls(from_dict(data), mark[2], _RELAXATION not in comments, _SIDE in comments)
