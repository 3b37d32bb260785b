"""What a target language is, and the table of them."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import UnionType
from typing import Any, ClassVar, NamedTuple

from ...core.extensions import extension_of
from ...core.registry import Registry
from ...errors import InputError
from ..answer import Answer
from ..constraints import AnyLine, Clause, Constraint, Count, Region
from ..model import Model


class Output(NamedTuple):
    """`satisfiable` is None where the program gave up. `literals` are its model's true ones."""

    satisfiable: bool | None
    literals: frozenset[int] = frozenset()


class Target(ABC):
    """Writes one formula in another program's language, and reads that program's answer.

    Each method gives whole lines. `native` names the switches whose constraints it writes in the
    language's own terms, with `count`, `line` and `region`. The others come as clauses.
    """

    extension: ClassVar[str]
    comment: ClassVar[str]
    native: ClassVar[tuple[str, ...]] = ()
    #: Whether `line` takes a `ColourLine` too. If not, those come as clauses.
    takes_colours: ClassVar[bool] = False
    #: Whether `region` takes a `Joined` too. If not, those come as clauses.
    takes_graphs: ClassVar[bool] = False
    #: Whether comments may stand among the constraints.
    takes_comments = True

    def __init__(self, model: Model, top: int, clauses: int, natives: Sequence[Constraint]):
        self.model, self.top, self.natives = model, top, natives
        self.answer = model.answer.variables
        #: How many constraints the file has.
        self.size = clauses + len(natives)
        self._written = 0

    def be_strict(self, clauses: Iterable[Clause]) -> None:  # noqa: B027
        """Keep to the letter of the language's competition. These clauses will be written."""

    def first_line(self) -> str:
        """What must stand before any comment."""
        return ""

    @abstractmethod
    def head(self) -> Iterable[str]:
        """The declarations."""

    @abstractmethod
    def clauses(self, clauses: Iterable[Clause]) -> str:
        """Some clauses, none of them empty."""

    def constraint(self, constraint: Constraint) -> str:
        """A native constraint."""
        self._written += 1
        if isinstance(constraint, Count):
            return self.count(constraint)
        if isinstance(constraint, AnyLine):
            return self.line(constraint, self._written)
        assert isinstance(constraint, Region)
        return self.region(constraint, self._written)

    def count(self, count: Count) -> str:
        """A count, perhaps with a guard."""
        raise NotImplementedError

    def line(self, line: Any, number: int) -> str:
        """A `Line` of answer variables, with no guard. No other constraint has this `number`."""
        raise NotImplementedError

    def region(self, region: Any, number: int) -> str:
        """A region, which may be empty. No other constraint has this `number`."""
        raise NotImplementedError

    def tail(self) -> Iterable[str]:
        """What asks for the answer."""
        return ()

    def has(self, type: type | UnionType) -> bool:
        """Whether a native constraint of this type will be written."""
        return any(isinstance(each, type) for each in self.natives)

    @staticmethod
    @abstractmethod
    def read(text: str, answer: Answer) -> Output:
        """What the language's programs print for the file."""


TARGETS: Registry[type[Target]] = Registry(
    "target",
    "targets",
    {
        "dimacs": ".encoder.export.dimacs:Dimacs",
        "opb": ".encoder.export.opb:Opb",
        "smt2": ".encoder.export.smtlib:SmtLib",
        "lp": ".encoder.export.asp:Asp",
        "mzn": ".encoder.export.minizinc:MiniZinc",
    },
)


def target_of(path: str) -> str | None:
    """The target that a file's extension names."""
    extension = extension_of(path)
    return next((name for name in TARGETS.names() if TARGETS[name].extension == extension), None)


# ---- What the readers of answers share

SEVERAL_MODELS = "there is more than one model; give one at a time"


def without_json(text: str) -> str:
    """The output of clasp or clingo, with that of `--outf=2` put into `s` and `v` lines."""
    if not text.lstrip().startswith("{"):
        return text
    try:
        data = json.loads(text)
        witnesses = [each for call in data["Call"] for each in call.get("Witnesses", ())]
        models = [f"Answer:\nv {' '.join(map(str, each['Value']))} 0\n" for each in witnesses]
        return f"{''.join(models)}s {data['Result']}\nModels :"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("expected the whole JSON of clasp's or clingo's --outf=2") from None


def verdict_in(text: str, verdicts: Mapping[str, bool | None], expected: str) -> bool | None:
    """What the lines that are one of these verdicts say."""
    said = {verdicts[line] for line in map(str.strip, text.split("\n")) if line in verdicts}
    if not said:
        raise InputError(f"expected a solver's {expected}")
    if len(said - {None}) > 1:
        raise InputError("the output says both satisfiable and unsatisfiable")
    return next(iter(said - {None}), None)


def one_model(literals: Sequence[int], answer: Answer) -> Output:
    """The model with these literals, among which each answer variable must stand once."""
    times = Counter(map(abs, literals))
    if max(times.values(), default=0) > 1:
        raise InputError(SEVERAL_MODELS)
    if missing := next((variable for variable in answer.variables if not times[variable]), None):
        raise InputError(f"the model is cut short: it has no value for variable {missing}")
    return Output(True, frozenset(literals))


def extensions_of(target: str) -> tuple[str, ...]:
    """The extensions that a target's files may have, the usual one first."""
    usual = TARGETS[target].extension
    return (usual, ".dimacs") if target == "dimacs" else (usual,)
