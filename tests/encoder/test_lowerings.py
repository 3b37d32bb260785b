"""Whole solution sets: brute force against every encoding, and against exported DIMACS."""

from math import comb

import features
import pytest
from cases import CASES, KINDS, constraints_of, every_case, has, kind_of, planted
from features import by_feature
from plain import brute_force, form_of
from strategies import for_all, for_samples, puzzles, samples, table
from support import CLASSIC_KINDS, amounts, corpus, exported, grids, open_sea

import pencilsat
from pencilsat import extend
from pencilsat.extend import ENCODERS, ColourLine, Connected, Count, Encoder, Joined, Kind, Line

CHOICES = pencilsat.list_encodings()
SWITCHES = {
    "cardinality": [Count],
    "connectivity": [Connected, Joined],
    "lines": [Line, ColourLine],
}


def encodings(case):
    """Each choice of each switch that the case's constraints answer to."""
    yield from ({"presolve": on, "redundant": r} for on in (True, False) for r in ("all", "none"))
    yield {"seed": 7}
    for name in ENCODERS[kind_of(case)].redundant:
        yield {"redundant": name, "presolve": False}
    is_web = any(getattr(each, "shape", None) == "web" for each in constraints_of(case))
    for switch, types in SWITCHES.items():
        for name in CHOICES[switch] if has(case, *types) else ():
            needs_other_solver = name == "native" and switch != "cardinality"
            if not needs_other_solver and (name != "dual" or is_web):
                yield {switch: name, "presolve": False}
                yield {switch: name, "presolve": True}


ENCODED = [(case, options) for case in CASES for options in encodings(case)]
every_encoding = pytest.mark.parametrize(("case", "options"), ENCODED, ids=str)
on_the_classics = pytest.mark.parametrize(
    ("kind", "options"), [each for each in ENCODED if each[0] in CLASSIC_KINDS], ids=str
)
in_shares = amounts("step", 8, 1)


def share(case, options, step):
    """Every so-manyth sample. The encodings take turns, so that each sample is tried."""
    return samples(case)[ENCODED.index((case, options)) % step :: step]


@every_case
@by_feature(case=features.layouts)
def test_the_small_puzzles_have_none_one_and_many_solutions(case):
    assert {min(len(brute_force(puzzle)), 2) for puzzle in samples(case)} == {0, 1, 2}
    assert any(puzzle.givens for puzzle in samples(case))
    is_square = planted(case, 3, 4).height != 3
    assert is_square or any(puzzle.height != puzzle.width for puzzle in samples(case))


@every_case
@amounts("examples", 20, 600)
def test_the_loop_and_dimacs_have_what_brute_force_finds(case, examples):
    @for_samples(case, examples)
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle)) == exported(puzzle) == brute_force(puzzle)


@every_encoding
@in_shares
@by_feature(case=features.constraints, large_too=True)
def test_the_loop_under_every_encoding(case, options, step):
    for puzzle in share(case, options, step):
        assert grids(pencilsat.solve(puzzle, **options)) == brute_force(puzzle), puzzle


@pytest.mark.parametrize(
    ("case", "options"),
    [x for x in ENCODED if not {"native", "propagator", "lazy", "lazy-model"} & {*x[1].values()}],
    ids=str,
)
@in_shares
@by_feature(case=features.constraints, large_too=True)
def test_exported_dimacs_means_the_puzzle(case, options, step):
    for puzzle in share(case, options, step):
        assert exported(puzzle, **options) == brute_force(puzzle), puzzle


@pytest.mark.parametrize("kind", [x for x in KINDS if extend.KINDS[x].tuning is not Kind.tuning])
@amounts("examples", 40, 100)
def test_the_rules_alone_have_the_same_solutions(kind, examples):
    """With the kind's tuning off: no presolve, implied constraints, plans or guide."""
    classics = {x: grids(pencilsat.solve(x)) for x in pencilsat.examples() if x.kind == kind}
    bare = {"encoder": Encoder(ENCODERS[kind].encode), "presolve": False}
    assert {puzzle: grids(pencilsat.solve(puzzle, **bare)) for puzzle in classics} == classics

    @for_all(puzzles(kind), examples=examples)
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle, **bare)) == brute_force(puzzle)


@pytest.mark.parametrize(
    ("puzzle", "rows", "true"),
    [
        (pencilsat.Nurikabe(numbers=["2..", "..."]), ["..#", "###"], [3, 4, 5, 6]),
        (pencilsat.Sudoku(size=2), ["21", "12"], [2, 3, 5, 8]),
        (pencilsat.Slitherlink(numbers=[".."]), ["...-.", "..|.|", "...-."], [2, 4, 5, 7]),
    ],
    ids=["cells", "digits", "lines"],
)
def test_the_variables_are_numbered_as_promised(puzzle, rows, true):
    """This pins `plain.Form`, by which every other test reads a formula."""
    literals = form_of(puzzle).literals(rows)
    assert [x for x in literals if x > 0] == true
    assert pencilsat.decode(pencilsat.encode(puzzle), literals).solution.rows == tuple(rows)


@pytest.mark.parametrize(
    "size", [(3, 4), *(pytest.param(x, marks=pytest.mark.full) for x in [(4, 4), (5, 3)])], ids=str
)
def test_an_island_of_every_size_in_every_place(size):
    """From four cells on, an island's reach is stated in layers."""
    for cell in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        for cells in range(1, size[0] * size[1] + 2):
            for other in ({}, {(size[0] - 1, size[1] - 1): "?"}):
                puzzle = pencilsat.Nurikabe(numbers=table({cell: cells} | other, *size))
                assert grids(pencilsat.solve(puzzle)) == brute_force(puzzle), puzzle


def test_an_island_too_large_for_layers_is_still_one_piece():
    river = pencilsat.Nurikabe(numbers=table({(0, 2): 61}, 1, 64))
    assert grids(pencilsat.solve(river)) == exported(river) == {("." * 61 + "###",)}


@on_the_classics
@by_feature()
def test_every_encoding_on_the_classics(kind, options):
    for puzzle in pencilsat.examples(kind):
        assert grids(pencilsat.solve(puzzle, **options)) == grids(pencilsat.solve(puzzle))


@on_the_classics
@amounts("most", 100, 1000)
@by_feature()
def test_every_encoding_on_the_edge_cases(kind, options, most):
    for puzzle in pencilsat.load_all(corpus("edges.jsonl"), kind=kind):
        if puzzle.expect.count < most:
            result = pencilsat.solve(puzzle, **options)
            assert result.complete and result.mismatch() is None, puzzle.name


@pytest.mark.parametrize("connectivity", ["eager", "tree", "propagator", "lazy-model"])
def test_connectivity_where_loops_and_rings_have_room(connectivity):
    loops = pencilsat.Snake(rows=[None, None, None, None, 3], cols=[None] * 5)
    rings = pencilsat.Hitori(numbers=[[None] * 5] * 4, grid=["?????", "?#???", "???#?", "?????"])
    fences = pencilsat.Slitherlink(numbers=["2...", "....", "...2"])
    seas = pencilsat.Nurikabe(numbers=["?...", "....", "..?."])
    for puzzle in (loops, rings, fences, seas):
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


@pytest.mark.full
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
        *(pytest.param(f"published/{kind}", marks=pytest.mark.full) for kind in CLASSIC_KINDS),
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
