"""`steps`: from a puzzle, and perhaps a half-solved grid, to a walk."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...core.clue import Clue
from ...core.geometry import UNKNOWN, Rows
from ...core.guard import STOPS, guarded, reason_for, unless_interrupted
from ...core.limits import check_limit
from ...core.memory import rarely_collecting
from ...core.puzzle import Puzzle, check_puzzle
from ...encoder.model import GIVEN_CELLS
from .arguments import DIRECT
from .narration import Narrator
from .step import Reason, Stage, Step
from .walk import Walk
from .walker import Walker


def steps(
    puzzle: Puzzle,
    start: Sequence[str] | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    *,
    on_step: Callable[[Step, Rows], object] | None = None,
) -> Walk:
    """Solve as a person would, for at most `limit` steps. It never assumes a unique solution.

    `start` is a half-solved grid: rows of a solution's symbols, with `?` for open cells.
    `on_step(step, rows)` is called as each step is found. At the time limit the walk says that it
    stopped; Ctrl-C raises a `KeyboardInterrupt` whose `result` is the walk so far.
    """
    check_puzzle(puzzle)
    check_limit(limit)
    layout = puzzle.answer_layout
    marks = "" if start is None else layout.grid(puzzle.valid_marks(start, "the grid"))
    walk, found = Walk(puzzle, "unknown", layout.blank), list[Step]()
    work = guarded(_walking(walk, marks, limit, with_rows=bool(on_step)), timeout, puzzle)
    try:
        with rarely_collecting(), closing(work):
            for news in work:
                if isinstance(news, Walk):
                    walk = news
                    continue
                found.append(news.step)
                if on_step:
                    on_step(news.step, news.rows or replace(walk, steps=tuple(found)).grid)
    except STOPS as stop:
        walk = replace(walk, stopped=reason_for(stop))
    return unless_interrupted(replace(walk, steps=tuple(found)), walk.stopped)


class _Taken(NamedTuple):
    """A step, and the rows after it where they are wanted and the walker has them."""

    step: Step
    rows: Rows | None


def _walking(
    walk: Walk, marks: str, limit: int | None, with_rows: bool
) -> Generator[Walk | _Taken, None, None]:
    """Each step; and the walk, without its steps, whenever something else about it has changed."""
    puzzle, layout = walk.puzzle, walk.puzzle.answer_layout
    with Walker(puzzle) as walker:
        yield replace(walk, start=walker.rows)
        wrong = walker.begin_with(marks) if marks.strip(UNKNOWN) else []
        walk = replace(walk, start=walker.rows)
        narrator = Narrator(puzzle, walker.knowledge)
        if wrong:
            mistakes = tuple(map(layout.place, wrong))
            walk = replace(walk, status="none", mistakes=mistakes, marks=layout.rows(marks))
            yield walk
            for step in islice(_corrections(walker, narrator, marks, wrong), limit):
                yield _Taken(step, None)
            if limit is not None and limit < len(wrong):
                yield replace(walk, stopped="limit")
            return
        yield walk
        # Under `map`, a StopIteration from a slip in a rule's words would end the walk quietly.
        for number, argument in enumerate(walker.arguments(), 1):
            step = narrator.step(argument)
            yield _Taken(step, walker.rows if with_rows else None)
            if step.is_contradiction:
                yield replace(walk, status="none")
                return
            if number == limit and not walker.is_solved:
                yield replace(walk, stopped="limit")
                return
        yield replace(walk, status=walker.status)


def _corrections(
    walker: Walker, narrator: Narrator, marks: str, wrong: list[int]
) -> Iterator[Step]:
    """For each wrong mark, the simplest argument against it from the marks that are right."""
    puzzle, model = walker.puzzle, walker.knowledge.model
    fault = "no solution with your other marks has" if walker.solutions[1:] else "is wrong"
    for index in wrong:
        cell, mark = model.layout.place(index), marks[index]
        held = ((*cell, walker.rows[cell[0]][cell[1]]),)
        if cell in puzzle.givens:
            given = puzzle.describe(Clue("given", *cell))
            reason = Reason(GIVEN_CELLS, *cell, given)
            step = Step(DIRECT, held, (reason,), (f"The puzzle gives {given}.",), 1)
        elif cell in walker.evident:
            reason = Reason(GIVEN_CELLS, *cell, "the board")
            step = Step(DIRECT, held, (reason,), ("The board itself rules that out.",), 1)
        elif held[0][2] != UNKNOWN:  # as where a bridge changes its width on the way
            reason = Reason(GIVEN_CELLS, None, None, "the other marks")
            step = Step(DIRECT, held, (reason,), ("The other marks leave it no choice.",), 1)
        elif argument := walker.against(model.literal(cell, mark)):
            step = narrator.step(argument)
        else:
            reason = Reason(GIVEN_CELLS, *cell, "the board")
            lines = ("The board itself rules that out.",)
            step = Step(DIRECT, (), (reason,), lines, 1, excluded=((*cell, mark),))
        where, state = model.layout.name(cell), narrator.claims.state(mark, cell)
        opening = f"The mark at {where} says {state}, which {fault}."
        yield step._replace(
            lines=(opening, *step.lines), stages=step.stages and (Stage(""), *step.stages)
        )
