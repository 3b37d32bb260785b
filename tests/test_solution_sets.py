"""Whole solution sets: brute force against every encoding, and against exported DIMACS."""

from importlib import import_module
from math import comb

import pytest
from plain import brute_force
from strategies import for_all, puzzles
from support import KINDS, VARIATIONS, corpus, grids, models_of, open_sea

import pencilsat
from pencilsat.extend import ENCODERS, Encoder

CHOICES = pencilsat.list_encodings()
SWITCHES = {
    "snake": ["cardinality", "connectivity"],
    "nonogram": ["lines"],
    "battleships": ["cardinality"],
    "hitori": ["connectivity"],
    "color-nonogram": ["lines"],
    "shapes": ["cardinality"],
    "length": [],
}


def encodings(kind):
    yield from ({"presolve": on, "redundant": r} for on in (True, False) for r in ("all", "none"))
    yield {"seed": 7}
    for name, summary in CHOICES["redundant"].items():
        if summary.startswith(kind):
            yield {"redundant": name, "presolve": False}
    for switch in SWITCHES[kind]:
        for name in CHOICES[switch]:
            needs_other_solver = name == "native" and switch != "cardinality"
            if not needs_other_solver and (name != "dual" or kind == "hitori"):
                yield {switch: name, "presolve": False}
                yield {switch: name, "presolve": True}


CASES = [(kind, options) for kind in KINDS for options in encodings(kind)]
every_encoding = pytest.mark.parametrize(("kind", "options"), CASES, ids=str)
VARIED = [(kind, options) for kind in VARIATIONS for options in encodings(kind)]
with_variations = pytest.mark.parametrize(("kind", "options"), CASES + VARIED, ids=str)


@pytest.mark.parametrize("kind", KINDS + VARIATIONS)
def test_the_small_puzzles_have_none_one_and_many_solutions(kind):
    counts = set()
    for_all(puzzles(kind))(lambda puzzle: counts.add(min(len(brute_force(puzzle)), 2)))
    assert counts == {0, 1, 2}


@with_variations
def test_the_loop_finds_what_brute_force_finds(kind, options):

    @for_all(puzzles(kind))
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle, **options)) == brute_force(puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_the_rules_alone_have_the_same_solutions(kind):
    """With the kind's tuning off: no presolve, implied constraints, plans or guide."""
    tuned, rules = ENCODERS[kind], import_module(f"pencilsat.puzzles.{kind}.rules")
    classics = {puzzle: grids(pencilsat.solve(puzzle)) for puzzle in pencilsat.examples(kind)}
    ENCODERS.register(kind, Encoder(rules.state_rules))
    try:
        assert {puzzle: grids(pencilsat.solve(puzzle)) for puzzle in classics} == classics

        @for_all(puzzles(kind), examples=100)
        def _(puzzle):
            assert grids(pencilsat.solve(puzzle)) == brute_force(puzzle)
    finally:
        ENCODERS.register(kind, tuned)


@pytest.mark.full
@pytest.mark.parametrize("kind", KINDS + VARIATIONS)
def test_many_more_small_puzzles(kind):

    @for_all(puzzles(kind), examples=600)
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle)) == brute_force(puzzle)


@with_variations
def test_exported_dimacs_means_the_puzzle(kind, options):
    if {"native", "propagator", "lazy", "lazy-model"} & set(options.values()) or "seed" in options:
        options = {}

    @for_all(puzzles(kind))
    def _(puzzle):
        text = pencilsat.encode(puzzle, **options).dimacs()
        assert models_of(text, puzzle.height, puzzle.width, puzzle.fill_symbols) == brute_force(
            puzzle
        )


@every_encoding
def test_every_encoding_on_the_classics(kind, options):
    for puzzle in pencilsat.examples(kind):
        assert grids(pencilsat.solve(puzzle, **options)) == grids(pencilsat.solve(puzzle))


@every_encoding
@pytest.mark.parametrize("most", [100, pytest.param(1000, marks=pytest.mark.full)])
def test_every_encoding_on_the_edge_cases(kind, options, most):
    for puzzle in pencilsat.load_all(corpus("edges.jsonl"), kind=kind):
        if puzzle.expect.count < most:
            result = pencilsat.solve(puzzle, **options)
            assert result.complete and result.mismatch() is None, puzzle.name


@pytest.mark.parametrize("connectivity", ["eager", "tree", "propagator", "lazy-model"])
def test_connectivity_where_loops_and_rings_have_room(connectivity):
    loops = pencilsat.Snake(rows=[None, None, None, None, 3], cols=[None] * 5)
    rings = pencilsat.Hitori(numbers=[[None] * 5] * 4, grid=["?????", "?#???", "???#?", "?????"])
    for puzzle in (loops, rings):
        lazy = pencilsat.solve(puzzle, redundant="none")
        assert lazy.stats.cuts > 0
        other = pencilsat.solve(puzzle, connectivity=connectivity, redundant="none")
        assert grids(other) == grids(lazy)


@pytest.mark.parametrize("cardinality", CHOICES["cardinality"])
def test_every_bound_of_a_long_tally(cardinality):
    for ships in range(6):
        sea = pencilsat.Battleships(fleet=[1] * ships, rows=[ships], cols=[None] * 9)
        result = pencilsat.solve(sea, cardinality=cardinality, presolve=False)
        assert len(grids(result)) == comb(10 - ships, ships)


def test_places_that_presolve_rules_out_do_not_count_towards_the_limit():
    fleet = range(1, 13)
    rows = ["?" * (r // 2 + 1) if r % 2 == 0 and r < 24 else "" for r in range(300)]
    grid = [row.ljust(300, ".") for row in rows]
    sea = pencilsat.Battleships(fleet=list(fleet), rows=[None] * 300, cols=[None] * 300, grid=grid)
    assert pencilsat.solve(sea).status == "unique"


@pytest.mark.parametrize(("submarines", "status"), [(5, "multiple"), (6, "none")])
def test_a_packed_board_is_settled_in_few_conflicts(submarines, status):
    fleet = [5, 4, 4, 3, 3, 3, 2, 2, 2, 2] + [1] * submarines
    result = pencilsat.solve(
        pencilsat.Battleships(fleet=fleet, rows=[None] * 9, cols=[None] * 9), 2
    )
    assert result.status == status and result.stats.conflicts < 2000


def test_many_equal_numbers_in_one_line():
    puzzle = pencilsat.Hitori(
        numbers=[[1, 2, 1, 3, 1, 4, 1, 5, 1, 6, 1, 7, 1], [None] * 13, [None] * 13]
    )
    top_rows = {s.rows[0] for s in pencilsat.solve(puzzle, limit=300).solutions}
    assert top_rows and all(row[::2].count(".") <= 1 for row in top_rows)
    assert pencilsat.solve(pencilsat.Hitori(numbers=[[1] * 9] * 2)).status == "none"


@pytest.mark.parametrize("solver", [None, "glucose3", "glucose4", "minisat22", "cadical195"])
def test_long_lists_are_split_into_cubes_without_loss(solver):
    kings = pencilsat.solve(open_sea(6, 3), solver=solver, guide=False)
    assert len(grids(kings)) == 3920


@pytest.mark.parametrize(
    "name",
    [
        "classics",
        "edges",
        "variations",
        *(pytest.param(f"published/{kind}", marks=pytest.mark.full) for kind in KINDS),
    ],
)
def test_the_corpus(name):
    for puzzle in pencilsat.load_all(corpus(f"{name}.jsonl")):
        result = pencilsat.solve(puzzle)
        assert result.complete and result.count == puzzle.expect.count, puzzle.name
        assert set(puzzle.expect.solutions) <= grids(result), puzzle.name


@pytest.mark.parametrize("boards", [2, pytest.param(None, marks=pytest.mark.full)])
def test_published_counts(boards):
    for puzzle in pencilsat.load_all(corpus("counts.jsonl"))[:boards]:
        assert int(pencilsat.count(puzzle)) == puzzle.expect.count, puzzle.name
