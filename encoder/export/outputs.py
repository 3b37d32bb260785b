"""What SAT programs print: competition output, and MiniSat's result file."""

from __future__ import annotations

from typing import NamedTuple

from ...errors import InputError, quoted

_VERDICTS = {"SATISFIABLE": True, "SAT": True, "UNSATISFIABLE": False, "UNSAT": False}
_NO_VERDICT = ("UNKNOWN", "INDET", "INDETERMINATE")


class Output(NamedTuple):
    """`satisfiable` is None where the program gave up. `literals` are its model's true ones."""

    satisfiable: bool | None
    literals: frozenset[int] = frozenset()


def parse_output(text: str) -> Output:
    """A program's answer. Its comments and statistics are passed over."""
    verdicts: set[bool | None] = set()
    literals: list[int] = []
    bare = False  # MiniSat's result file has no letter before its literals
    for number, line in enumerate(text.upper().split("\n"), 1):
        words = line.split()
        said = words[1:] if words[:1] in (["S"], ["C"]) else words
        if len(said) == 1 and said[0] in _NO_VERDICT:
            verdicts.add(None)
        elif len(said) == 1 and said[0] in _VERDICTS and words[0] != "C":
            verdicts.add(_VERDICTS[said[0]])
            bare = words == ["SAT"]
        elif words[:1] == ["V"] or (bare and words and words[0] != "C"):
            if literals[-1:] == [0]:
                raise InputError("there is more than one model; give one at a time", number)
            literals += [_literal(word, number) for word in words[words[0] == "V" :]]
    if len(verdicts - {None}) > 1:
        raise InputError("the output says both satisfiable and unsatisfiable")
    if False in verdicts:
        return Output(False)
    if not literals:
        if verdicts == {None}:
            return Output(None)
        if verdicts:
            raise InputError("it says satisfiable but has no model; MiniSat writes that to a file")
        raise InputError("expected a solver's 's' and 'v' lines, or MiniSat's result file")
    if literals[-1] != 0:
        raise InputError("the model is cut short: it does not end in 0")
    true = frozenset(literals[:-1])
    if both := next((x for x in literals[:-1] if -x in true), None):
        raise InputError(f"the model makes variable {abs(both)} both true and false")
    return Output(True, true)


def _literal(word: str, line: int) -> int:
    try:
        return int(word)
    except ValueError:
        raise InputError(f"expected a literal, not {quoted(word)}", line) from None
