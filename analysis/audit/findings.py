"""What `audit` found, in words, as JSON and as pictures."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any, NamedTuple

from ...core.clue import Violation
from ...core.geometry import Cell, Rows
from ...core.puzzle import Puzzle
from ...errors import option, plural
from ...solvers.results import REASONS
from ...views.picture import Picture
from ...views.svg import sheet
from ...views.terminal import printable

_MOST_SHOWN = 12  # clauses or broken rules


class Blamed(NamedTuple):
    """One of their clauses. Its `number` and `line` count from 1; a list has no lines."""

    number: int
    line: int | None
    literals: tuple[int, ...]
    text: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        where = f"line {self.line}" if self.line else f"clause {self.number}"
        literals = " ".join(map(str, self.literals)) or "the empty clause"
        return f"{where}: {shorten(literals, 40)}  ({shorten(self.text, 60)})"


@dataclass(frozen=True)
class Audit:
    """`equivalent` is None if the work was `stopped` before that was known.

    `missing` has some solutions that the formula excludes, and `blame` the clauses that exclude
    the first. `extra` has some grids that it should not allow, and `violations` the rules that
    the first breaks.

    For a function, `tried` counts the puzzles, and `puzzle` is the last: the smallest that fails.
    It is None if the work was stopped before any puzzle of a kind had been made.
    """

    puzzle: Puzzle | None = field(repr=False)
    equivalent: bool | None = None
    missing: tuple[Rows, ...] = ()
    extra: tuple[Rows, ...] = ()
    blame: tuple[Blamed, ...] = ()
    blame_is_minimal: bool = False
    violations: tuple[Violation, ...] = ()
    warnings: tuple[str, ...] = ()
    tried: int | None = None
    skipped: int = 0
    stopped: str | None = None
    suggested_map: str | None = None  #: with which it would be equivalent
    error: str | None = None  #: how a program failed on the puzzle

    def __bool__(self) -> bool:
        return self.equivalent is True

    def to_dict(self) -> dict[str, Any]:
        """The form that `audit --json` prints."""
        data: dict[str, Any] = {
            "name": self.puzzle and self.puzzle.name,
            "kind": self.puzzle and self.puzzle.kind,
            "equivalent": self.equivalent,
            "missing": list(map(list, self.missing)),
            "extra": list(map(list, self.extra)),
            "blame": [
                {"number": number, "line": line, "literals": list(literals), "text": text}
                for number, line, literals, text, _ in self.blame
            ],
            "blame_is_minimal": self.blame_is_minimal,
            "violations": [
                {"rule": rule, "message": message, "cells": list(map(list, cells))}
                for rule, message, cells in self.violations
            ],
            "warnings": list(self.warnings),
            "stopped": self.stopped,
            "suggested_map": self.suggested_map,
            "error": self.error,
        }
        if self.puzzle and self.tried is not None:
            data |= {"tried": self.tried, "skipped": self.skipped, "puzzle": self.puzzle.to_dict()}
        return data

    def headline(self) -> str:
        """The verdict in one line."""
        puzzle = self.puzzle
        if puzzle is None:
            return f"no puzzle was tried: {REASONS[self.stopped or 'interrupt']}."
        if self.equivalent is None:
            cause = "the program failed" if self.error else REASONS[self.stopped or "interrupt"]
            verdict = f"not settled: {cause}"
        elif self.tried is None:
            verdict = "equivalent. The formula's models are exactly the solutions"
            verdict = verdict if self.equivalent else "not equivalent"
        elif self.equivalent:
            verdict = f"equivalent on all {plural(self.tried, 'puzzle')} tried"
        else:
            size = f"{puzzle.height}x{puzzle.width}"
            verdict = f"not equivalent. The smallest puzzle found to fail is this {size}"
        name = puzzle.name if puzzle.name and self.tried is None else puzzle.kind
        return f"{name}: {verdict}." + (f" It skipped {self.skipped:,}." if self.skipped else "")

    def advice(self) -> list[str]:
        """What to do next, or what to do it with."""
        lines = []
        if name := self.suggested_map:
            how = {"columns": "by columns", "negated": "with the other polarity"}
            said = " and ".join(how[part] for part in name.split(","))
            advice = f"use {option('map', name)}"
            lines.append(f"It is right but for its numbering, which goes {said}: {advice}")
        if (
            self.puzzle
            and self.tried is not None
            and not self.equivalent
            and not self.suggested_map
        ):
            lines.append(f"The puzzle is {json.dumps(self.puzzle.to_dict(bare=True))}")
        return lines

    def why(self) -> str:
        """The verdict's reason, in one line."""
        faults = [self.error] if self.error else []
        if self.equivalent is False and not self.suggested_map:
            faults += ["it excludes a solution"] if self.missing else []
            faults += [f"it allows a grid in which {x.message}" for x in self.violations[:1]]
        cause = " and ".join(faults) or (
            "" if self.suggested_map else self.headline().partition(": ")[2]
        )
        return ". ".join(filter(None, (cause.rstrip("."), *self.advice())))

    def sections(self) -> list[tuple[list[str], Picture]]:
        """For each sort of difference, an example in words and as a picture with cells marked."""
        sections = []
        if self.missing:
            lines = [f"The formula excludes this solution.{self._about_blame()}", *_few(self.blame)]
            sections.append((lines, self._picture(self.missing[0], self.blame)))
        if self.extra:
            lines = [
                "The formula allows this grid, which breaks the rules:",
                *_few(self.violations),
            ]
            sections.append((lines, self._picture(self.extra[0], self.violations[:1])))
        return sections

    def _about_blame(self) -> str:
        if not self.blame_is_minimal:
            reason = REASONS[self.stopped or "interrupt"].capitalize()
            return f" {reason} before the blame was {'minimal:' if self.blame else 'found.'}"
        if len(self.blame) == 1:
            return " This clause is to blame:"
        return f" These {len(self.blame):,} clauses do so together, and each is needed:"

    def _picture(self, rows: Rows, faults: Sequence[Blamed | Violation]) -> Picture:
        assert self.puzzle
        marked = frozenset(cell for fault in faults for cell in fault.cells)
        return self.puzzle.picture(rows)._replace(marked=marked)

    def _opening(self) -> list[str]:
        return [
            self.headline(),
            *filter(None, [self.error]),
            *self.advice(),
            *(f"Warning: {warning}" for warning in self.warnings),
        ]

    def svg(self) -> str:
        """The verdict and its examples, as an SVG document."""
        examples = [("\n".join(lines), [picture]) for lines, picture in self.sections()]
        return sheet([("\n".join(self._opening()), []), *examples])

    def __str__(self) -> str:
        text = list(map(printable, self._opening()))
        for lines, picture in self.sections():
            text += ["", *map(printable, lines), picture.text()]
        return "\n".join(text)

    _repr_svg_ = svg


def _few(faults: Sequence[object]) -> list[str]:
    lines = [f"  {fault}" for fault in faults[:_MOST_SHOWN]]
    return lines + (
        [f"  and {len(faults) - _MOST_SHOWN:,} more"] if len(faults) > _MOST_SHOWN else []
    )
