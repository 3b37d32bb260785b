"""A walk as slides: the start, each step with its argument on the board, and the verdict."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, pairwise

from ...core.geometry import UNKNOWN, Cell
from ...kind.registry import as_kind
from ...kind.speech import rule_sheet
from ...views.argument import ROLES, badges, faintly, tinted
from ...views.pencil import pencilled
from ...views.picture import Picture
from ...views.slides import Sentence, Slide, during, page
from ...views.svg import afresh, highlights, layer
from .highlights import with_marks
from .step import Reason, Stage, Step, Symbols
from .walk import Walk

_SIGNS = {"supposed": "?", "broken": "!"}


def page_of(walk: Walk) -> str:
    """The page for a walk."""
    puzzle, end = walk.puzzle, len(walk.steps) + 1
    first, last = (puzzle.picture(x)._replace(has_key=True) for x in (walk.start, walk.grid))
    every = puzzle.answer_layout.choices
    slides = [Slide("start", "The start", ([Sentence(walk.summary)] if walk.mistakes else []))]
    cells, marks = list(_pencil_marks(walk, first, every)), list(_wrong_marks(walk, first))
    for number, step, pictures in zip(count(1), walk.steps, pairwise([first, *walk.pictures()])):
        heading = f"Step {number} of {end - 1}: {step.level}"
        slides.append(Slide(f"step-{number}", heading, _lines(step)))
        cells.append(during(layer(pictures[1], pictures[0]), number + _is_supposing(step)))
        marks += _argument(number, step, *pictures, every)
    is_open = walk.status == "multiple"
    left = [(r, c) for r, c, symbol in last.every_cell() if symbol == UNKNOWN and is_open]
    marks.append(during(afresh(last) + tinted(last, left, "open"), end))
    slides.append(Slide("end", "The end", _verdict(walk)))
    return page(
        puzzle.name or puzzle.kind,
        rule_sheet(as_kind(puzzle)),
        first,
        cells + marks,
        slides,
        _signs_used(walk),
    )


def _signs_used(walk: Walk) -> set[str]:
    """Return the names of the signs that the key must explain."""
    signs = {stage.role for step in walk.steps for stage in step.stages}
    if any(step.pencil or step.excluded for step in walk.steps):
        signs.add("pencil" if walk.puzzle.answer_layout.has_only_cells else "bridge")
    picture = walk.puzzle.picture(walk.grid)
    if picture.is_lattice:
        signs.add("cross")
    elif not picture.spells:
        signs.add("ring" if picture.numbers else "dot")
    if walk.status == "none":
        signs.add("broken")
    if walk.status == "multiple":
        signs.add("open")
    return signs


def _is_supposing(step: Step) -> bool:
    """If so, its result waits for the next slide, since it would contradict what is supposed."""
    return any(stage.role == "supposed" for stage in step.stages)


def _lines(step: Step) -> list[Sentence]:
    roles, numbers = [x.role for x in step.stages] or [""] * len(step.lines), count(1)
    signs = [str(next(numbers)) if role == "follows" else _SIGNS.get(role, "") for role in roles]
    return list(map(Sentence, step.lines, roles, signs))


def _verdict(walk: Walk) -> list[Sentence]:
    lines = [f"{walk.summary[0].upper()}{walk.summary[1:]}."]
    if walk.status == "unique":
        lines.append(
            f"Every step was forced, so there is no other solution. Its grade is {walk.grade}."
        )
    return list(map(Sentence, lines))


def _argument(
    number: int, step: Step, before: Picture, after: Picture, every: str
) -> Iterator[str]:
    """What is drawn on one step's slide alone."""
    here, roles = partial(during, first=number, last=number), [x.role for x in step.stages]
    result = _struck(after, step.excluded, every) + highlights(with_marks(after, after.marked, ()))
    if "supposed" not in roles:
        yield here(highlights(after._replace(marked=frozenset())), focus=1)
        yield here(result, focus=2)
        if "follows" not in roles:
            yield here(_clues(after, step.because, step.is_contradiction), focus=3)
    conclusion = roles.index("broken") + 1 if "supposed" in roles else None
    taken = {at[:2] for stage in step.stages for at in stage.cells}
    for index, (stage, line) in enumerate(zip(step.stages, _lines(step))):
        if stage.role:
            reasons = with_marks(before, (), stage.because)
            drawn, focus = (
                _stage(reasons, stage, line.sign, every, taken),
                1 + (stage.role == "supposed"),
            )
            yield here(highlights(reasons), only=index)
            yield here(drawn, since=index, until=conclusion, focus=focus)
    if conclusion:
        yield here(faintly(before, step.cells) + result, only=conclusion)


def _clues(picture: Picture, reasons: Sequence[Reason], is_broken: bool) -> str:
    """Return the mark of the clue that a line quotes: red, if that clue is broken."""
    quoted = [reason for reason in reasons if reason.clue][-1 if is_broken else 0 :][:1]
    places = [(x.row, x.col) for x in quoted if x.row is not None and x.col is not None and x.cells]
    outside = with_marks(picture, (), [reason._replace(cells=()) for reason in quoted])
    if is_broken:
        return highlights(outside, ROLES["broken"]) + (
            tinted(picture, places, "broken") if places else ""
        )
    return highlights(outside._replace(noted=frozenset(places)))


def _stage(reasons: Picture, stage: Stage, sign: str, every: str, taken: set[Cell]) -> str:
    if stage.role == "broken":
        clues, seen = _clues(reasons, stage.because[:1], is_broken=True), stage.because[0].cells
        own = stage.because[0][1:3] if stage.because[0].clue else None  # which is red already
        free = [at for at in seen if at not in taken and at != own]
        return (
            clues
            + tinted(reasons, free or seen, "broken")
            + badges(reasons, seen[:1], sign, "broken")
        )
    places = dict.fromkeys(x[:2] for x in stage.cells + stage.excluded)
    drawn = faintly(reasons, stage.cells) + _struck(reasons, stage.excluded, every)
    return drawn + tinted(reasons, places, stage.role) + badges(reasons, places, sign, stage.role)


def _struck(picture: Picture, excluded: Symbols, every: str) -> str:
    return "".join(pencilled(picture, (r, c), symbol, every, True) for r, c, symbol in excluded)


def _pencil_marks(walk: Walk, picture: Picture, every: str) -> Iterator[str]:
    """Each place's marks, until they change."""
    until: dict[Cell, int] = {}
    for number, step in reversed(list(enumerate(walk.steps, 1))):
        for r, c, left in step.pencil:
            if left:
                marks = pencilled(picture, (r, c), left, every)
                yield during(marks, number + _is_supposing(step), until.get((r, c)))
            until[r, c] = number + _is_supposing(step) - 1


def _wrong_marks(walk: Walk, picture: Picture) -> Iterator[str]:
    """Each stays until its step has put it right."""
    for number, (r, c) in enumerate(walk.mistakes, 1):
        yield during(faintly(picture, [(r, c, walk.marks[r][c])]), 0, number - 1)
        yield during(
            tinted(picture, [(r, c)], "broken") + badges(picture, [(r, c)], "!", "broken"),
            0,
            number,
            focus=2 if number == 1 else 0,
        )
