"""Why a board has no solution whatever its clues: a few rules that cannot hold together."""

from copy import copy

from ...core.puzzle import Puzzle
from ...encoder.constraints import Connected, Constraint, Count
from ...kind.speech import Wording
from ...solvers.entrance import PLAIN, model_for
from ...solvers.search.loop import Search

#: A rule's name, and what it counts if it says so.
Part = tuple[str, str]


def unmet_rules(puzzle: Puzzle) -> tuple[str, ...]:
    """Each rule's sentence, with the places at which it is needed."""
    model = model_for(puzzle.without(list(filter(puzzle.is_optional, puzzle.clues()))), PLAIN)
    parts: dict[Part, list[Constraint]] = {}
    for each in model.constraints:
        each = each._replace(shape="any") if isinstance(each, Connected) else each
        things = each.subject.things if isinstance(each, Count) and each.subject else ""
        parts.setdefault((each.rule, things), []).append(each)

    def is_impossible(kept: list[Part]) -> bool:
        fewer = copy(model)
        fewer.constraints = [x for part in kept for x in parts[part]]
        with Search(fewer, PLAIN) as search:
            return search.find() is None

    needed, size = sorted(parts, key=lambda part: not part[1]), 2 * len(parts)
    while size := size // 2:  # drop large parts and then small, first those that name no place
        for end in range(len(needed), 0, -size):
            if is_impossible(rest := needed[: max(end - size, 0)] + needed[end:]):
                needed = rest
    sentences, lines = Wording(puzzle).sentences, []
    for rule in dict.fromkeys(name for name, _ in needed if name in sentences):
        places = "; ".join(subject for name, subject in needed if name == rule and subject)
        lines.append(f"{sentences[rule]} ({places})" if places else sentences[rule])
    return tuple(lines)
