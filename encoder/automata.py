"""Constraints that read some places one after another: tables, sums and the like.

Such a constraint is an automaton with a layer of states before each place. It is first made as
small as can be, which gives a multi-valued decision diagram. Each state and each transition then
gets a variable that says that the answer goes through it. With these clauses, unit propagation
removes every symbol that no accepted path has left (Bacchus, "GAC via unit propagation", 2007).
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ..core.limits import MAX_CLAUSES
from ..errors import InputError
from .constraints import Clause

_CLAUSES_A_TRANSITION = 4


class Transition(NamedTuple):
    """A move on a symbol, from a state of one layer to one of the next. States count from 0."""

    source: int
    symbol: str
    target: int


#: The transitions for each place. Every one of them lies on a path that is accepted.
Automaton = tuple[tuple[Transition, ...], ...]


def automaton_of(
    symbols: Sequence[Iterable[str]],
    start: Hashable,
    step: Callable[[Any, int, str], Hashable | None],
    accepts: Callable[[Any], bool] = lambda state: True,
) -> Automaton:
    """Return the smallest automaton that reads one of `symbols[i]` at each index i.

    `step(state, index, symbol)` gives the next state, or None where the symbol is not allowed.
    The states that can be reached are found going forwards. Going backwards, those that lead to
    no accepted state are dropped, and those that go on in the same ways are merged.
    """
    states: Iterable[Hashable] = [start]
    layers, size = [], 0
    for index, choices in enumerate(symbols):
        layer = {state: [(x, step(state, index, x)) for x in choices] for state in states}
        states = dict.fromkeys(to for ways in layer.values() for _, to in ways if to is not None)
        layers.append(layer)
        size += sum(map(len, layer.values()))
        if size * _CLAUSES_A_TRANSITION > MAX_CLAUSES:
            raise InputError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")
    numbers: dict[Hashable, int] = {state: 0 for state in states if accepts(state)}
    automaton = []
    for layer in reversed(layers):
        merged: dict[tuple[tuple[str, int], ...], int] = {}
        before = {}
        for state, ways in layer.items():
            alive = tuple([(symbol, numbers[to]) for symbol, to in ways if to in numbers])
            if alive:
                before[state] = merged.setdefault(alive, len(merged))
        automaton.append(tuple([Transition(n, *way) for ways, n in merged.items() for way in ways]))
        numbers = before
    return tuple(reversed(automaton))


@lru_cache(maxsize=1024)
def automaton_of_table(tuples: frozenset[str], length: int) -> Automaton:
    """Return the automaton that accepts just these strings, all of which have this length."""
    prefixes = {each[:end] for each in tuples for end in range(1, length + 1)}

    def step(prefix: str, index: int, symbol: str) -> str | None:
        return prefix + symbol if prefix + symbol in prefixes else None

    return automaton_of([sorted({each[i] for each in tuples}) for i in range(length)], "", step)


def automaton_clauses(
    automaton: Automaton,
    holds: Sequence[Mapping[str, int]],
    declare: Callable[[Sequence[tuple[int, Transition | int]]], Iterable[int]],
) -> list[Clause]:
    """Return the clauses that say that an automaton accepts what the places hold.

    `holds` has each place's literal for each symbol. `declare` makes a variable for each of some
    transitions or states, which come with the index of their place.
    """
    if not all(automaton):
        return [()]
    if len(automaton) == 2:
        return _support_clauses(automaton, holds)
    clauses: list[Clause] = []
    in_state: dict[int, int] = {}  # the only state of a layer is certain, and has no variable
    for index, (transitions, literals) in enumerate(zip(automaton, holds)):
        leaving, entering = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
        supports: dict[str, list[int]] = {symbol: [] for symbol in literals}
        if in_state:
            taken = list(declare([(index, transition) for transition in transitions]))
        else:  # from the only state, a transition is taken just if its symbol is held
            taken = [literals[symbol] for _, symbol, _ in transitions]
        for variable, (source, symbol, target) in zip(taken, transitions):
            leaving[source].append(variable)
            entering[target].append(variable)
            supports[symbol].append(variable)
            if in_state:
                clauses += (-variable, in_state[source]), (-variable, literals[symbol])
        clauses += [(-literals[x], *ways) for x, ways in supports.items() if in_state or not ways]
        clauses += [(-variable, *leaving[state]) for state, variable in in_state.items()]
        in_state = {}
        if len(entering) > 1:
            # A state with one way in is the same as that transition.
            in_state = {state: ways[0] for state, ways in entering.items() if len(ways) == 1}
            joins = [state for state in entering if state not in in_state]
            for state, variable in zip(joins, declare([(index, state) for state in joins])):
                in_state[state] = variable
                clauses += [(-way, variable) for way in entering[state]]
                clauses.append((-variable, *entering[state]))
    return clauses


def _support_clauses(automaton: Automaton, holds: Sequence[Mapping[str, int]]) -> list[Clause]:
    """Two places need no helper: each symbol in one needs a partner in the other."""
    pairs = [(a.symbol, b.symbol) for a, b in product(*automaton) if a.target == b.source]
    clauses: list[Clause] = []
    for own, other in ((0, 1), (1, 0)):
        partners: dict[str, list[int]] = {symbol: [] for symbol in holds[own]}
        for pair in pairs:
            partners[pair[own]].append(holds[other][pair[other]])
        clauses += [
            (-holds[own][symbol], *literals)
            for symbol, literals in partners.items()
            if len(literals) < len(holds[other])
        ]
    return clauses


def supported(automaton: Automaton, candidates: Sequence[Collection[str]]) -> list[set[str]]:
    """Return, for each place, those of its candidates that lie on some accepted path."""
    states, layers = {0}, []
    for transitions, symbols in zip(automaton, candidates):
        layers.append([x for x in transitions if x.source in states and x.symbol in symbols])
        states = {x.target for x in layers[-1]}
    kept = []
    for transitions_left in reversed(layers):
        good = [x for x in transitions_left if x.target in states]
        kept.append({x.symbol for x in good})
        states = {x.source for x in good}
    return kept[::-1]
