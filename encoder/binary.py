"""Whole numbers as the bits of helper variables, for sizes that are too large to count in unary.

A number is a sequence of literals, with the lowest bit first. Each function returns clauses.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from .constraints import Clause

Number = Sequence[int]


def is_constant(number: Number, value: int) -> list[Clause]:
    """The number is this value."""
    if value >> len(number):
        return [()]
    return [(bit if value >> place & 1 else -bit,) for place, bit in enumerate(number)]


def equal_if(condition: int, first: Number, second: Number) -> list[Clause]:
    """If the condition holds, two numbers are equal. The shorter has zeros in its higher bits."""
    clauses: list[Clause] = []
    for a, b in zip(first, second):
        clauses += (-condition, -a, b), (-condition, a, -b)
    return clauses + [(-condition, -bit) for bit in (*first[len(second) :], *second[len(first) :])]


def differ_if(condition: int, first: Number, second: Number, witnesses: Number) -> list[Clause]:
    """If the condition holds, two numbers of one length differ, in a bit whose witness is true."""
    clauses: list[Clause] = [(-condition, *witnesses)]
    for a, b, differs in zip(first, second, witnesses):
        clauses += (-differs, a, b), (-differs, -a, -b)
    return clauses


def sum_if(
    condition: int, first: Number, second: Number, total: Number, carries: Number
) -> Iterator[Clause]:
    """If the condition holds, `total` is the sum of two numbers, and otherwise it is the first.

    All four have one length, and the sum must fit it. This is a ripple-carry adder, in which
    `carries[i]` is the carry into bit i.
    """
    yield from equal_if(-condition, first, total)
    yield (-carries[0],)
    for place, inputs in enumerate(zip(first, second, carries)):
        a, b, carry = inputs
        # A bit of the total is the parity of the three inputs.
        for signs in product((1, -1), repeat=3):
            is_odd = signs.count(1) % 2 == 1
            unless = (-sign * bit for sign, bit in zip(signs, inputs))
            yield (-condition, *unless, total[place] if is_odd else -total[place])
        # The next carry is their majority. After the highest bit there must be none.
        for x, y in ((a, b), (a, carry), (b, carry)):
            if place + 1 < len(carries):
                yield -condition, -x, -y, carries[place + 1]
                yield -condition, x, y, -carries[place + 1]
            else:
                yield -condition, -x, -y
