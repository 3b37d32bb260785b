"""Picking a test's cases by their features, so that the quick suite leaves no feature out.

A test that runs on every kind, or on every solver, mostly goes through the same code many times.
`by_feature` names what it is about such a parameter that the test's subject depends on. The quick
suite runs a few cases that have all those features between them, and `--full` runs every case.
"""

from functools import cache
from itertools import product

import pytest
from cases import CASES, constraints_of, kind_of, planted

from pencilsat import extend


def by_feature(crossed=False, large_too=False, **finders):
    """`finders` has a function for some parameters, which gives the features of a value.

    Any other parameter's value is its own feature. If they are `crossed`, each feature of one
    parameter must meet each of every other. With `large_too`, the large cases are picked as well.
    """
    return pytest.mark.by_feature(crossed=crossed, large_too=large_too, finders=finders)


def covering(items, crossed, finders):
    """Return a few of a test's cases that have all the features, chosen greedily."""

    def features_of(item):
        each = [
            [(name, feature) for feature in finders.get(name, _itself)(value)]
            for name, value in item.callspec.params.items()
        ]
        return set(product(*each)) if crossed else set().union(*each)

    items = sorted(items, key=_cost)
    features = {item: features_of(item) for item in items}
    lacking, picked = set().union(*features.values()), []
    while lacking:
        picked.append(max(items, key=lambda item: len(features[item] & lacking)))
        lacking -= features[picked[-1]]
    return picked


def _cost(item):
    """Of two cases that add as much, the one with the smaller formula is picked."""
    return sum(_size(value) for value in item.callspec.params.values() if value in CASES)


@cache
def _size(case):
    return sum(len(getattr(each, "clauses", [each])) for each in constraints_of(case))


def _itself(value):
    return [repr(value)]


def any_one(value):
    """All values have one feature, so the quick suite runs just the first."""
    return ["any"]


def _of_cases(find):
    """A value that is no case, such as the name of a classic, is its own feature."""
    return cache(lambda value: set(find(value)) if value in CASES else {value})


# ---- The features of a kind or a variation


@_of_cases
def layouts(case):
    """What its answer's variables stand for."""
    layout = planted(case, 5, 5).answer_layout
    yield layout.has_only_cells, layout.has_cells, len(layout.symbols) > 1


@_of_cases
def regions(case):
    """The sorts of connectivity that it has."""
    for each in constraints_of(case):
        if isinstance(each, extend.Connected):
            yield "cells", each.filled, each.shape
        elif isinstance(each, extend.Joined):
            yield "graph", each.anchors and min(len(each.anchors), 2)
    yield "any"


@_of_cases
def constraints(case):
    """The sorts of constraint that it states, and on what sort of answer."""
    yield from layouts(case) | regions(case)
    for each in constraints_of(case):
        yield type(each)
        if isinstance(each, extend.Count):
            yield each.low > 0, each.high < len(each.literals), each.low == each.high


@_of_cases
def answers(case):
    """The form of its answer, which decides how that is drawn and read."""
    yield from layouts(case)
    yield type(extend.KINDS[kind_of(case)].answer)


@_of_cases
def clues(case):
    """The sorts of layer that it has, each with the form of the answer."""
    puzzle = planted(case, 5, 5)
    yield from answers(case)
    yield from (type(layer) for layer in puzzle.layers if layer.of(puzzle) is not None)


@_of_cases
def rules(case):
    """The rules that it is under. Nearly every kind has one of its own."""
    return map(type, planted(case, 5, 5).rules_in_force)


@_of_cases
def strategies(case):
    """The way in which it is made unique, and what sort of clue is taken away."""
    yield type(extend.KINDS[kind_of(case)].strategy())
    yield from layouts(case)


@_of_cases
def guides(case):
    """The advice that it gives a search."""
    puzzle = planted(case, 5, 5)
    yield type(puzzle.tuning.guide(puzzle))


# ---- The features of a solver


def engines(solver):
    """The class that drives it, and what that is allowed to do."""
    if solver not in extend.BACKENDS.built_in:
        return [str(solver).partition(":")[0]]
    backend = extend.BACKENDS[solver]
    return [(backend.engine, backend.native, backend.isolated)]


def stopping(solver):
    """How a time limit reaches it: in this process, or in a child."""
    if solver not in extend.BACKENDS.built_in or extend.BACKENDS[solver].isolated:
        return ["portfolio" if solver == "portfolio" else "child"]
    return [extend.BACKENDS[solver].engine]
