"""OPB, the format of the pseudo-Boolean competitions. Every constraint is a linear one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ..answer import Answer
from ..constraints import Clause, Constraint, Count
from ..lower.cardinality import bounds
from ..model import Model
from .target import Output, Target, one_model, verdict_in, without_json

_VERDICTS = {"s SATISFIABLE": True, "s OPTIMUM FOUND": True, "s UNSATISFIABLE": False}


class Opb(Target):
    """Variable n is `xn`. `clasp -n0 -q0 --parse-ext --project` lists each solution once."""

    extension, comment, native = ".opb", "*", ("cardinality",)

    def __init__(self, model: Model, top: int, clauses: int, natives: Sequence[Constraint]):
        super().__init__(model, top, clauses, natives)
        counts = (each for each in natives if isinstance(each, Count))
        self._counts = "".join(map(self.count, counts)).splitlines()
        self.size, self._hints = clauses + len(self._counts), ""

    def be_strict(self, clauses: Iterable[Clause]) -> None:
        """The competition wants two more fields in the first line, which clasp 3.3 refuses.

        `intsize` is the bits of the largest sum of one constraint's numbers, without their signs.
        """
        lines = chain(self._counts, map(_clause, clauses))
        largest = max((sum(map(int, re.findall(r"\b\d+", line))) for line in lines), default=1)
        equalities = sum(" = " in line for line in self._counts)
        self._hints = f" #equal= {equalities} intsize= {largest.bit_length()}"

    def first_line(self) -> str:
        return f"* #variable= {self.top} #constraint= {self.size}{self._hints}\n"

    def head(self) -> Iterator[str]:
        yield f"* project {' '.join(f'x{variable}' for variable in self.answer)}\n"

    def clauses(self, clauses: Iterable[Clause]) -> str:
        return "".join(map(_clause, clauses))

    def count(self, count: Count) -> str:
        """A false guard adds enough to meet a bound by itself."""
        (low, high), literals = bounds(count), count.literals
        if low == high and literals and not count.when:
            return _linear([(1, x) for x in literals], "=", low)
        sides = ((literals, low), ([-x for x in literals], len(literals) - high))
        return "".join(
            _linear([*((1, x) for x in side), *((least, -x) for x in count.when)], ">=", least)
            for side, least in sides
            if least > 0
        )

    @staticmethod
    def read(text: str, answer: Answer) -> Output:
        text = without_json(text)
        satisfiable = verdict_in(text, _VERDICTS | {"s UNKNOWN": None}, "'s' and 'v' lines")
        if not satisfiable:
            return Output(satisfiable)
        values = " ".join(re.findall(r"^[^\S\n]*+v\b(.*)", text, re.MULTILINE))
        found = re.findall(r"(-?)\bx?([1-9]\d{0,9})\b", values.replace("~", "-"))
        return one_model([int(sign + n) for sign, n in found], answer)


def _clause(clause: Clause) -> str:
    """Most constraints are clauses with no variable twice, which need no adding up."""
    if len(set(map(abs, clause))) < len(clause):
        return _linear([(1, literal) for literal in clause], ">=", 1)
    terms = "".join([f"+1 x{x} " if x > 0 else f"-1 x{-x} " for x in clause])
    return f"{terms}>= {1 - terms.count('-')} ;\n"


def _linear(terms: Iterable[tuple[int, int]], relation: str, bound: int) -> str:
    """Weighted literals, with a negated one as 1 - x, since not every solver reads `~x`."""
    weights = Counter[int]()
    for weight, literal in terms:
        weights[abs(literal)] += weight if literal > 0 else -weight
        bound -= weight if literal < 0 else 0
    if not any(weights.values()):  # it holds or fails whatever the variables are
        return "+1 x1 >= 2 ;\n" if bound > 0 else "+1 x1 >= 0 ;\n"
    total = " ".join(f"{weight:+} x{variable}" for variable, weight in weights.items() if weight)
    return f"{total} {relation} {bound} ;\n"
