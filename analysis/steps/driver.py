"""`steps`: from a puzzle, and perhaps a half-solved grid, to a walk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ...core.geometry import UNKNOWN, Rows
from ...core.limits import Deadline, check_limit
from ...core.memory import rarely_collecting
from ...core.puzzle import Clue, Puzzle
from ...encoder.encoders import encoder_for
from ...encoder.model import GIVEN_CELLS
from ...solvers.results import Interrupted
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
    encoder_for(puzzle)  # refuses what is no puzzle
    check_limit(limit)
    deadline, found = Deadline(timeout), list[Step]()
    layout = puzzle.answer_layout
    marks = "" if start is None else layout.grid(puzzle.valid_marks(start, "the grid"))
    walk = Walk(puzzle, "unknown", layout.blank)
    try:
        with rarely_collecting(), Walker(puzzle, deadline) as walker:
            walk = replace(walk, start=walker.rows)
            wrong = walker.begin_with(marks) if marks.strip(UNKNOWN) else []
            mistakes = tuple(map(layout.place, wrong))
            walk = replace(
                walk, start=walker.rows, mistakes=mistakes, status="none" if wrong else "unknown"
            )
            walk = replace(walk, marks=layout.rows(marks)) if wrong else walk
            narrator = Narrator(puzzle, walker.board)
            told = (narrator.step(argument) for argument in walker.arguments())
            for step in _corrections(walker, narrator, marks, wrong) if wrong else told:
                found.append(step)
                if on_step:
                    on_step(step, replace(walk, steps=tuple(found)).grid if wrong else walker.rows)
                if len(found) == limit and (wrong[limit:] or not (wrong or _is_last(step, walker))):
                    return replace(walk, steps=tuple(found), stopped="limit")
            is_refuted = wrong or (found and found[-1].is_contradiction)
            return replace(walk, steps=tuple(found), status="none" if is_refuted else walker.status)
    except (TimeoutError, MemoryError) as error:
        stopped = "timeout" if isinstance(error, TimeoutError) else "memory"
        return replace(walk, steps=tuple(found), stopped=stopped)
    except KeyboardInterrupt:
        raise Interrupted(replace(walk, steps=tuple(found), stopped="interrupt")) from None


def _is_last(step: Step, walker: Walker) -> bool:
    return step.is_contradiction or walker.is_solved


def _corrections(
    walker: Walker, narrator: Narrator, marks: str, wrong: list[int]
) -> Iterator[Step]:
    """For each wrong mark, the simplest argument against it from the marks that are right."""
    puzzle, model = walker.puzzle, walker.board.model
    fault = "no solution with your other marks has" if walker.solutions[1:] else "is wrong"
    for index in wrong:
        cell, mark = model.layout.place(index), marks[index]
        held = ((*cell, walker.rows[cell[0]][cell[1]]),)
        if cell in puzzle.givens:
            given = puzzle.describe(Clue("given", *cell))
            reason = Reason(GIVEN_CELLS, *cell, given)
            step = Step(DIRECT, held, (reason,), (f"The puzzle gives {given}.",), 1)
        elif held[0][2] != UNKNOWN:  # as where a bridge changes its width on the way
            reason = Reason(GIVEN_CELLS, None, None, "the other marks")
            step = Step(DIRECT, held, (reason,), ("The other marks leave it no choice.",), 1)
        else:
            step = narrator.step(walker.against(model.literal(cell, mark)))
        where, state = model.layout.name(cell), narrator.claims.state(mark, cell)
        opening = f"The mark at {where} says {state}, which {fault}."
        yield step._replace(
            lines=(opening, *step.lines), stages=step.stages and (Stage(""), *step.stages)
        )
