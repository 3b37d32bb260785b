"""Answer set programming, in clingo's language: choices, aggregates and reachability."""

import re
from collections.abc import Iterable, Iterator

from ...errors import InputError
from ..answer import Answer
from ..constraints import AnyLine, Clause, Count, Region
from ..lower.cardinality import bounds
from ..runs import gaps
from .target import SEVERAL_MODELS, Output, Target, verdict_in, without_json

_VERDICTS = {"SATISFIABLE": True, "UNSATISFIABLE": False, "UNKNOWN": None}
_VERDICTS |= {f"s {word}": verdict for word, verdict in _VERDICTS.items()}
_VERDICTS |= {"ANSWER": True, "INCONSISTENT": False}  # of --outf=1
_LINES = """\
% Block B of line L has length R and colour K, leaves a gap of G before it, and starts at place P.
% The line's cell at P has colour K if x(V).
#defined block/5.
1 { start(L,B,P) : P = 1..N-R+1 } 1 :- block(L,B,R,_,_), length(L,N).
:- start(L,B,P), block(L,B,R,_,_), block(L,B+1,_,_,G), start(L,B+1,Q), Q < P+R+G.
covered(L,K,P..P+R-1) :- start(L,B,P), block(L,B,R,K,_).
:- cell(L,K,P,V), x(V), not covered(L,K,P).
:- cell(L,K,P,V), not x(V), covered(L,K,P).
"""
_REGIONS = """\
% Every node inside region K is reached from an anchor, or else from the first one.
#defined adjacent/3. #defined anchor/2. #defined whole/2.
later(K,V+1) :- inside(K,V).
later(K,V+1) :- later(K,V), whole(K,N), V < N.
reached(K,V) :- inside(K,V), whole(K,_), not later(K,V).
reached(K,V) :- inside(K,V), anchor(K,V).
reached(K,W) :- reached(K,V), adjacent(K,V,W), inside(K,W).
:- inside(K,V), not reached(K,V).
"""


class Asp(Target):
    """Answer variable n is the shown atom `x(n)`, and any other is `h(n)`."""

    extension, comment, native = ".lp", "%", ("cardinality", "lines", "connectivity")
    takes_colours = takes_graphs = True

    def head(self) -> Iterator[str]:
        yield "% clingo 0 --project lists each solution once.\n"
        yield f"{{ x(1..{len(self.answer)}) }}.\n#show x/1.\n#project x/1.\n"
        if self.top > len(self.answer):
            yield f"{{ h({self.answer.stop}..{self.top}) }}.\n"
        if self.has(AnyLine):
            yield _LINES
        if self.has(Region):
            yield _REGIONS

    def _literal(self, literal: int) -> str:
        atom = f"{'x' if abs(literal) in self.answer else 'h'}({abs(literal)})"
        return atom if literal > 0 else f"not {atom}"

    def clauses(self, clauses: Iterable[Clause]) -> str:
        return "".join([f":- {', '.join([self._literal(-x) for x in c])}.\n" for c in clauses])

    def count(self, count: Count) -> str:
        (low, high), elements = bounds(count), "; ".join(map(self._literal, count.literals))
        body = [*map(self._literal, count.when), f"not {low} {{ {elements} }} {high}"]
        return f":- {', '.join(body)}.\n"

    def line(self, line: AnyLine, number: int) -> str:
        places, ink = len(line.cells), {colour: k for k, colour in enumerate(line.layers, 1)}
        blocks = enumerate(zip(line.runs, line.colours, gaps(line.colours)), 1)
        facts = [
            f"block({number},{j},{run},{ink[colour]},{gap})." for j, (run, colour, gap) in blocks
        ]
        rules = [
            f"cell({number},{k},P,{cells.start}+{cells.step}*(P-1)) :- P = 1..{places}.\n"
            for k, cells in enumerate(line.layers.values(), 1)
        ]
        return f"{' '.join([f'length({number},{places}).', *facts])}\n{''.join(rules)}"

    def region(self, region: Region, number: int) -> str:
        _, nodes, neighbours, anchors = self.model.graph_of(region)
        lines = [f"anchor({number},{i})." for i in sorted(anchors or ())]
        lines += [f"whole({number},{len(nodes)})."] if anchors is None else []
        for i, (node, others) in enumerate(zip(nodes, neighbours)):
            facts = "".join(f" adjacent({number},{i},{j})." for j in others)
            lines.append(f"inside({number},{i}) :- {self._literal(node)}.{facts}")
        return "\n".join(lines) + "\n"

    @staticmethod
    def read(text: str, answer: Answer) -> Output:
        text = without_json(text)
        satisfiable = verdict_in(text, _VERDICTS, "SATISFIABLE, UNSATISFIABLE or UNKNOWN")
        if not satisfiable:
            return Output(satisfiable)
        # With -V0, no "Answer" stands above the atoms. --out-ifs can give each a line of its own.
        lines = re.findall(r"^(?!%|Reading from).*\bx\(\d.*", text, re.MULTILINE)
        atoms = re.findall(r"x\((\d{1,10})\)", "".join(lines))
        answers = len(re.findall(r"^[^\S\n]*+(?:Answer:|ANSWER)", text, re.MULTILINE))
        if answers > 1 or 1 < len(lines) < len(atoms) or len(set(atoms)) < len(atoms):
            raise InputError(SEVERAL_MODELS)
        if not (answers or atoms or re.match(r"\n+SATISFIABLE", text)):
            raise InputError("it says satisfiable but has no answer; leave out clingo's -q")
        # With --outf=1 the atoms follow the verdict, and comments follow them if any came before.
        before, verdict, after = text.partition("ANSWER")
        if verdict and not ("\n%" in after if "%" in before else after[1:].endswith("\n")):
            raise InputError("the answer is cut short")
        return Output(True, frozenset(map(int, atoms)))
