"""SMT-LIB 2 in linear integer arithmetic, with nothing that belongs to one solver alone."""

import re
from collections.abc import Iterable, Iterator

from ..answer import Answer
from ..constraints import AnyLine, Clause, Count, Region
from ..runs import gaps
from .target import Output, Target, one_model, verdict_in

_VERDICTS = {"sat": True, "unsat": False, "unknown": None, "timeout": None}


class SmtLib(Target):
    """Variable n is `xn`. Blocks have integer starts, and a region's cells integer depths."""

    extension, comment, native = ".smt2", ";", ("cardinality", "lines", "connectivity")
    takes_colours = takes_graphs = True

    def head(self) -> Iterator[str]:
        yield "(set-option :produce-models true)\n(set-logic QF_LIA)\n"
        yield from (f"(declare-const x{variable} Bool)\n" for variable in range(1, self.top + 1))

    def clauses(self, clauses: Iterable[Clause]) -> str:
        return "".join([f"(assert {_any(map(_literal, clause))})\n" for clause in clauses])

    def count(self, count: Count) -> str:
        total = _apply("+", (f"(ite {_literal(x)} 1 0)" for x in count.literals), "0")
        holds = f"(<= {_number(count.low)} {total} {_number(count.high)})"
        return f"(assert {_any([*(_literal(-x) for x in count.when), holds])})\n"

    def line(self, line: AnyLine, number: int) -> str:
        """Each block starts after the one before it ends, and colours what it covers."""
        blocks = [(f"start_{number}_{j}", run) for j, run in enumerate(line.runs, 1)]
        text, earliest = [f"(declare-const {start} Int)" for start, _ in blocks], "0"
        for (start, run), gap in zip(blocks, [*gaps(line.colours)[1:], 0]):
            text.append(f"(assert (<= {earliest} {start} {_number(len(line.cells) - run)}))")
            earliest = f"(+ {start} {run + gap})"
        for colour, cells in line.layers.items():
            own = [block for block, its in zip(blocks, line.colours) if its == colour]
            for p, cell in enumerate(cells):
                covers = (f"(<= {_number(p - run + 1)} {start} {p})" for start, run in own)
                text.append(f"(assert (= x{cell} {_any(covers)}))")
        return "\n".join(text) + "\n"

    def region(self, region: Region, number: int) -> str:
        """Each node of the region but a root has a neighbour in it that is less deep."""
        _, nodes, neighbours, anchors = self.model.graph_of(region)
        depth, root = f"depth_{number}_", f"root_{number}"
        names = ([root] if anchors is None else []) + [f"{depth}{i}" for i in range(len(nodes))]
        text = [f"(declare-const {name} Int)" for name in names]
        for i, (node, others) in enumerate(zip(nodes, neighbours)):
            ways = [f"(and {_literal(nodes[j])} (< {depth}{j} {depth}{i}))" for j in others]
            if anchors is None:
                ways.append(f"(= {root} {i})")
            if not (anchors and i in anchors):
                text.append(f"(assert {_any([_literal(-node), *ways])})")
        return "\n".join(text) + "\n"

    def tail(self) -> Iterator[str]:
        yield f"(check-sat)\n(get-value ({' '.join(map(_literal, self.answer))}))\n"

    @staticmethod
    def read(text: str, answer: Answer) -> Output:
        satisfiable = verdict_in(text, _VERDICTS, "sat, unsat or unknown")
        if not satisfiable:
            return Output(satisfiable)
        values = re.findall(r"\bx(\d{1,10})\s+(?:\(\)\s+Bool\s+)?(true|false)\b", text)
        return one_model([int(n) if value == "true" else -int(n) for n, value in values], answer)


def _literal(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"(not x{-literal})"


def _number(number: int) -> str:
    return str(number) if number >= 0 else f"(- {-number})"


def _any(terms: Iterable[str]) -> str:
    return _apply("or", terms, "false")


def _apply(operator: str, terms: Iterable[str], neutral: str) -> str:
    """The standard wants two or more arguments."""
    first, *others = [*terms] or [neutral]
    return f"({operator} {first} {' '.join(others)})" if others else first
