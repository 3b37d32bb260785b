"""Someone's own clauses, from DIMACS as people write it or from Python's values."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import index
from typing import Any, NamedTuple

from ...core.files import read_text, source_name
from ...encoder.constraints import Clause
from ...errors import InputError, plural, quoted

MOST_BYTES, _MOST_LINES = 64 * 2**20, 4_000_000
_LONGEST = 1_000_000  # characters in a line, or literals in a clause
_COMMENT = re.compile(r"(?:^\s*[cC]|\s[cC]\b|[#%]|//).*")
_LITERAL = r"(?:0|[-+]?0*[1-9][0-9]{0,17})"
_LITERALS = re.compile(rf"\s*(?:{_LITERAL}(?:\s+|$))*+")
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})(?:\s+0)?", re.IGNORECASE)
_FROM_ONE = "variables are numbered from 1"


class Cnf(NamedTuple):
    """Clauses as they were written. In a file, each has the line on which it starts."""

    clauses: Sequence[Clause]
    lines: Sequence[int] | None = None
    warnings: tuple[str, ...] = ()


def read_cnf(formula: Any) -> Cnf:
    """The clauses of a path, DIMACS text, a list, a python-sat `CNF` or a `Formula`."""
    if isinstance(formula, str) and "\n" in formula:
        return _parse(formula)
    if isinstance(formula, str | os.PathLike):
        try:
            return _parse(read_text(formula, MOST_BYTES))
        except InputError as error:
            raise error.at(source=source_name(formula)) from None
    if getattr(formula, "atmosts", None):
        raise InputError("the formula has native cardinality constraints; encode them as clauses")
    clauses = getattr(formula, "clauses", formula)
    if not is_list(clauses):
        raise InputError(f"expected a list of clauses or a DIMACS file, not {quoted(formula)}")
    return Cnf([_clause(number, clause) for number, clause in enumerate(clauses, 1)])


# ---- Python's values


def is_list(value: object) -> bool:
    """Whether a value has items, as a list, a generator or a NumPy array has."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def whole_number(value: Any) -> int | None:
    """The value, if it is an integer of Python's or NumPy's. `True` is a slip, and not 1."""
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def _clause(number: int, clause: Any) -> Clause:
    if not is_list(clause):
        raise InputError(f"clause {number}: expected a list of literals, not {quoted(clause)}")
    literals = []
    for item in clause:
        if not (literal := whole_number(item)):
            hint = f"{_FROM_ONE}, and a list needs no closing 0" if literal == 0 else "use integers"
            raise InputError(f"clause {number}: {quoted(item)} is no literal; {hint}")
        literals.append(literal)
    return literals


# ---- DIMACS


def _parse(text: str) -> Cnf:
    clauses, lines, warnings = list[Clause](), list[int](), list[str]()
    headers: dict[int, str] = {}
    clause: list[int] = []
    start = end = 0  # the lines of the clause that is being read
    for number, line in _content(text, warnings):
        if line[0] in "pP" and re.match(r"p(\s|cnf|$)", line, re.IGNORECASE):
            headers[number] = line
            continue
        for literal in _literals(line, number):
            start, end = start if clause else number, number
            if literal:
                clause.append(literal)
            else:
                clauses.append(clause)
                lines.append(start)
                clause = []
        _within(len(clause), _LONGEST, "literals in a clause", start)
        _within(len(clauses), _MOST_LINES, "clauses", number)
    if clause:
        if start != end:  # one clause, or one a line
            raise InputError("no 0 follows from here on; end each clause with 0", start)
        warnings.append(f"line {start}: the last clause has no closing 0; is the file cut off?")
        clauses.append(clause)
        lines.append(start)
    if not (clauses or headers):
        raise InputError("there is no 'p cnf' line and no clause")
    if not all(clauses):
        line_of_empty = lines[clauses.index([])]
        warnings.append(f"line {line_of_empty}: a 0 on its own is the empty clause, which is false")
    return Cnf(clauses, lines, (*_header_faults(headers, clauses), *warnings))


def _within(amount: int, limit: int, things: str, line: int | None = None) -> None:
    if amount > limit:
        raise InputError(f"there are more {things} than the limit of {limit:,}", line)


def _content(text: str, warnings: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines without comments, up to a trailer: a `%`, and perhaps a 0 after it."""
    _within(text.count("\n"), _MOST_LINES, "lines")
    written, bare = text.replace("\N{MINUS SIGN}", "-").split("\n"), list[str]()
    for number, line in enumerate(written, 1):
        _within(len(line), _LONGEST, "characters in a line", number)
        bare.append(_COMMENT.sub("", line).strip())
    last = max((i for i, line in enumerate(bare) if line not in ("", "0")), default=-1)
    started = is_open = False
    for i, line in enumerate(bare):
        if line:
            started, is_open = started or line[0] not in "pP", line.split()[-1] != "0"
            yield i + 1, line
        elif (mark := written[i].strip()).startswith("%"):
            if i > last and (mark == "%" or not is_open):
                return
            if started and mark == "%":  # with words after it, or at the top, it is a comment
                warnings.append(f"line {i + 1}: % ends the formula, so what follows is not read")
                return


def _literals(line: str, number: int) -> list[int]:
    if _LITERALS.fullmatch(line):
        return list(map(int, line.split()))
    word = next(word for word in line.split() if not re.fullmatch(_LITERAL, word))
    hint = _FROM_ONE if word == "-0" else "a DIMACS clause is integers and then 0, as in '1 -2 0'"
    raise InputError(f"{quoted(word)} is no literal; {hint}", number)


def _header_faults(headers: Mapping[int, str], clauses: Sequence[Clause]) -> Iterator[str]:
    """The audit needs no header, but the solver that gets this file next may."""
    top = max(map(abs, chain.from_iterable(clauses)), default=0)
    remedy = f"some solvers insist on 'p cnf {top} {len(clauses)}'"
    for number, line in headers.items():
        if other := re.match(r"p\s+(?!cnf\b)([a-z]\S*)", line, re.IGNORECASE):
            raise InputError(f"this is {quoted(other[1])}, and only plain 'cnf' is read", number)
    if len(headers) != 1:
        yield f"there are {len(headers) or 'no'} header lines; {remedy}"
        return
    ((number, line),) = headers.items()
    if not (stated := _HEADER.fullmatch(line)):
        yield f"line {number}: the header is malformed; {remedy}"
    elif int(stated[1]) < top or int(stated[2]) != len(clauses):
        sizes = f"{plural(int(stated[1]), 'variable')} and {plural(int(stated[2]), 'clause')}"
        yield f"line {number}: the header states {sizes}, which is not so; {remedy}"
