"""MiniZinc, with sums, `regular` for lines, and a predicate for connectivity."""

import json
import re
from collections.abc import Iterable, Iterator

from ...errors import InputError
from ..answer import Answer
from ..constraints import AnyLine, Clause, Connected, Count, Region
from ..runs import moves, states
from .target import SEVERAL_MODELS, Output, Target, one_model, verdict_in

_SEPARATOR = "-" * 10
_VERDICTS = {_SEPARATOR: True, "=====UNSATISFIABLE=====": False, "=====UNKNOWN=====": None}
_ONE_PIECE = """\
% Each node inside has a distance from the nearest root, which the nodes decide. The library's
% `connected` would leave the solver to search for a spanning tree.
predicate rooted(array[int] of var bool: inside, array[int] of set of int: beside,
    array[int] of var bool: root) = let {
  int: n = length(inside);
  array[1..n] of var 0..n: distance;
} in forall(v in 1..n)(
  (inside[v] <-> distance[v] < n) /\\ ((inside[v] /\\ root[v]) <-> distance[v] = 0) /\\
  (distance[v] in 1..n - 1 -> distance[v] = 1 + min([n] ++ [distance[w] | w in beside[v]]))
);
predicate one_piece(array[int] of var bool: inside, array[int] of set of int: beside) = let {
  int: n = length(inside);
  var 1..n + 1: first = min([n + 1 - (n + 1 - v) * inside[v] | v in 1..n]);
} in rooted(inside, beside, [v = first | v in 1..n]);
"""


class MiniZinc(Target):
    """Answer variable n is `x[n]`, and any other is `h[n]`."""

    extension, comment, native = ".mzn", "%", ("cardinality", "lines", "connectivity")
    takes_colours = takes_graphs = True

    def head(self) -> Iterator[str]:
        yield f"array[1..{len(self.answer)}] of var bool: x :: add_to_output;\n"
        if self.top > len(self.answer):
            yield f"array[{self.answer.stop}..{self.top}] of var bool: h;\n"
        if self.has(AnyLine):
            yield 'include "regular.mzn";\n'
        if self.has(Region):
            yield _ONE_PIECE
        if self.has(Connected):
            yield "predicate connected_cells(array[int] of var bool: inside) =\n"
            yield f"  one_piece(inside, [{_sets(self.model.neighbours, 0)}]);\n"

    def _literal(self, literal: int) -> str:
        variable = f"{'x' if abs(literal) in self.answer else 'h'}[{abs(literal)}]"
        return variable if literal > 0 else f"not {variable}"

    def clauses(self, clauses: Iterable[Clause]) -> str:
        return "".join([self._any(map(self._literal, clause)) for clause in clauses])

    def _any(self, terms: Iterable[str]) -> str:
        return "constraint " + " \\/ ".join(terms) + ";\n"

    def count(self, count: Count) -> str:
        total = f"sum([{', '.join(map(self._literal, count.literals))}])" if count.literals else "0"
        bound = f"in {count.low}..{count.high}"  # after `=`, MiniZinc 2.6.4 may lose clauses
        return self._any([*(self._literal(-x) for x in count.when), f"({total} {bound})"])

    def line(self, line: AnyLine, number: int) -> str:
        """The automaton reads 1 for an empty cell, and the colours from 2 up. State 0 fails."""
        if sum(line.runs) > len(line.cells):
            return "constraint false;\n"
        symbols, alphabet = states(line.runs, line.colours), [".", *line.layers]
        table = [[0] * len(alphabet) for _ in symbols]
        for state, following in moves(symbols):
            table[state][alphabet.index(symbols[following])] = following + 1
        steps = " | ".join(", ".join(map(str, row)) for row in table)
        weights = ["", *(f"{k} * " for k in range(2, len(alphabet)))]
        cells = ", ".join(
            " + ".join(["1", *(f"{weight}x[{v}]" for weight, v in zip(weights, variables))])
            for variables in zip(*line.layers.values())
        )
        accepting = f"{max(1, len(symbols) - 1)}..{len(symbols)}"
        automaton = f"{len(symbols)}, {len(alphabet)}, [| {steps} |], 1, {accepting}"
        return f"constraint regular([{cells}], {automaton});\n"

    def region(self, region: Region, number: int) -> str:
        if isinstance(region, Connected):
            inside = "x" if region.filled else "[not cell | cell in x]"
            return f"constraint connected_cells({inside});\n"
        _, nodes, neighbours, anchors = region
        graph = f"[{', '.join(map(self._literal, nodes))}], [{_sets(neighbours, 1)}]"
        if anchors is None:
            return f"constraint one_piece({graph});\n"
        roots = ", ".join(str(i in anchors).lower() for i in range(len(nodes)))
        return f"constraint rooted({graph}, [{roots}]);\n"

    def tail(self) -> Iterator[str]:
        yield "solve :: bool_search(x, dom_w_deg, indomain_min) satisfy;\n"

    @staticmethod
    def read(text: str, answer: Answer) -> Output:
        text = re.sub(r'^\{\s*+"type".*', _from_stream, text, flags=re.MULTILINE)
        arrays = re.findall(r'\bx"?\s*+[=:][^\[\n]{0,40}+\[([^\[\]]*+)\]', text)
        text += f"\n{_SEPARATOR}" if arrays else ""  # --soln-sep may have put another
        satisfiable = verdict_in(text, _VERDICTS, "x = [...], or =====UNSATISFIABLE=====")
        if not satisfiable:
            return Output(satisfiable)
        if len(arrays) > 1:
            raise InputError(SEVERAL_MODELS)
        values = enumerate(re.findall(r"true|false", "".join(arrays)), 1)
        return one_model([n if value == "true" else -n for n, value in values], answer)


def _from_stream(line: re.Match[str]) -> str:
    """A message of `--json-stream`, in the usual form. A solution's sections repeat each other."""
    try:
        message = json.loads(line[0])
        if message["type"] == "solution":
            return json.dumps(next(iter(message["output"].values()), ""))
        return f"====={message.get('status')}====="
    except (ValueError, LookupError, AttributeError, RecursionError):
        number = line.string.count("\n", 0, line.start()) + 1
        raise InputError("this message of --json-stream is damaged or cut short", number) from None


def _sets(groups: Iterable[Iterable[int]], shift: int) -> str:
    return ", ".join(f"{{{', '.join(str(x + shift) for x in group)}}}" for group in groups)
