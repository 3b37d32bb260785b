"""DIMACS CNF, and what SAT programs print: competition output, and MiniSat's result file."""

from collections.abc import Iterable, Iterator

from ...errors import InputError, quoted
from ..answer import Answer
from ..constraints import Clause
from .target import SEVERAL_MODELS, Output, Target, without_json

_VERDICTS = {"SATISFIABLE": True, "SAT": True, "UNSATISFIABLE": False, "UNSAT": False}
_NO_VERDICT = ("UNKNOWN", "INDET", "INDETERMINATE")


class Dimacs(Target):
    """Variable n is `n`."""

    extension, comment = ".cnf", "c"

    def be_strict(self, clauses: Iterable[Clause]) -> None:
        self.takes_comments = False  # Sat4j gives up at one after the `p` line

    def head(self) -> Iterable[str]:
        sizes, projection = f"p cnf {self.top} {self.size}\n", self._projection()
        return (sizes, *projection) if self.takes_comments else (*projection, sizes)

    def _projection(self) -> Iterator[str]:
        yield "c t pmc\n"  # without it, a model counter passes over the projection
        for start in range(0, len(self.answer), self.model.width):
            shown = self.answer[start : start + self.model.width]
            yield f"c p show {' '.join(map(str, shown))} 0\n"

    def clauses(self, clauses: Iterable[Clause]) -> str:
        return clause_lines(clauses)

    @staticmethod
    def read(text: str, answer: Answer) -> Output:
        return parse_output(text)


def clause_lines(clauses: Iterable[Clause]) -> str:
    """Clauses in DIMACS, one a line."""
    return "".join([("%d " * len(clause) + "0\n") % tuple(clause) for clause in clauses])


def parse_output(text: str, last: int | None = None) -> Output:
    """A program's answer. Its comments and statistics are passed over.

    Z3 4.8 prints no final 0, and stops at the `last` variable that is in a clause. Such a model is
    whole if it has every variable up to that one.
    """
    verdicts: set[bool | None] = set()
    literals: list[int] = []
    bare = False  # MiniSat's result file has no letter before its literals
    for number, line in enumerate(without_json(text).upper().split("\n"), 1):
        words = line.split()
        said = words[1:] if words[:1] in (["S"], ["C"]) else words
        if len(said) == 1 and said[0] in _NO_VERDICT:
            verdicts.add(None)
        elif len(said) == 1 and said[0] in _VERDICTS and words[0] != "C":
            verdicts.add(_VERDICTS[said[0]])
            bare = words == ["SAT"]
        elif words[:1] == ["V"] or (bare and words and words[0] != "C"):
            if literals[-1:] == [0]:
                raise InputError(SEVERAL_MODELS, number)
            literals += [_literal(word, number) for word in words[words[0] == "V" :]]
    if len(verdicts - {None}) > 1:
        raise InputError("the output says both satisfiable and unsatisfiable")
    if False in verdicts:
        return Output(False)
    if True in verdicts and last == 0:  # there are no clauses
        literals = literals or [0]
    if not literals:
        if verdicts == {None}:
            return Output(None)
        if verdicts:
            raise InputError("it says satisfiable but has no model; MiniSat writes that to a file")
        raise InputError("expected a solver's 's' and 'v' lines, or MiniSat's result file")
    true = frozenset(literals) - {0}
    if literals[-1] != 0 and not (
        last and all(v in true or -v in true for v in range(1, last + 1))
    ):
        raise InputError("the model is cut short: it does not end in 0, and lacks variables")
    if both := next((x for x in literals if -x in true), None):
        raise InputError(f"the model makes variable {abs(both)} both true and false")
    return Output(True, true)


def _literal(word: str, line: int) -> int:
    try:
        return int(word)
    except ValueError:
        raise InputError(f"expected a literal, not {quoted(word)}", line) from None
