"""Guides run when a call proves hard, and no guide, however wrong, changes an answer."""

import features
import pytest
from cases import every_kind, generated, planted
from features import by_feature
from plain import brute_force
from strategies import for_samples
from support import amounts, grids, guided_by

import pencilsat
from pencilsat.extend import Guide, Turn


class Wrong(Guide):
    """Guesses that every cell is filled, that none is, and then at random."""

    patience = taken = 0

    def turns(self, model, random):
        cells = list(model.cells)
        mixed = [random.choice((cell, -cell)) for cell in cells]
        for guess in (cells, [-cell for cell in cells], mixed):
            self.taken += 1
            yield Turn(20, guess, {cell: random.random() for cell in cells})

    def after_cuts(self, model):
        return dict.fromkeys(model.cells, 1.0)

    listing_order = after_cuts


@pytest.mark.parametrize("solver", [None, "cadical195"])
@every_kind
@amounts("examples", 8, 40)
@by_feature(kind=features.guides, solver=features.any_one, large_too=True)
def test_wrong_guesses_change_no_answer(kind, solver, examples):
    boards = [planted(kind, 7, 8, seed) for seed in range(4 if examples > 8 else 1)]
    if pencilsat.solve(boards[0], 5000).count == 5000:  # its planted board has no clues
        boards = [generated(kind, 7, 8, seed) for seed in range(len(boards))]
    expected = [grids(pencilsat.solve(board, guide=False)) for board in boards]
    guide, options = Wrong(), {"solver": solver, "guide": True, "presolve": False}
    options["encoder"] = guided_by(kind, lambda _: guide)
    assert [grids(pencilsat.solve(board, **options)) for board in boards] == expected
    assert guide.taken

    @for_samples(kind, examples)
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle, **options)) == brute_force(puzzle)


class Watched(Guide):
    def __init__(self, guide, taken):
        self.guide, self.patience, self.taken = guide, guide.patience, taken

    def turns(self, model, random):
        for turn in self.guide.turns(model, random):
            self.taken.append(turn)
            yield turn


@pytest.mark.parametrize(
    ("board", "advice"),
    [
        (pencilsat.plant("nonogram", 30, 30, 1000, density=0.42), "guess"),
        (pencilsat.plant("battleships", 20, 20, 3), "priorities"),
    ],
    ids=["nonogram", "battleships"],
)
def test_a_kinds_own_guide_runs_on_a_hard_board(board, advice):
    taken = []
    encoder = guided_by(board.kind, lambda own: Watched(own, taken))
    assert pencilsat.solve(board, limit=2, encoder=encoder).status == "multiple"
    assert any(getattr(turn, advice) for turn in taken)


@pytest.mark.parametrize("kind", ["nonogram", "battleships"])
def test_guidance_changes_no_answer(kind):
    if kind == "nonogram":
        boards = [pencilsat.plant(kind, 22, 20, seed, density=0.38) for seed in range(6)]
    else:
        boards = [pencilsat.plant(kind, 14, 13, seed) for seed in range(6)]
        boards += [board.replace(rows=board.rows[1:] + board.rows[:1]) for board in boards]
    guided = [pencilsat.solve(board, limit=50) for board in boards]
    assert max(result.stats.conflicts for result in guided) > 300  # so guidance did start
    for board, result in zip(boards, guided):
        plain = pencilsat.solve(board, limit=50, guide=False)
        assert (result.count, result.complete) == (plain.count, plain.complete)


def test_provoking_cuts_saves_rounds_and_loses_no_solution():
    boards = [pencilsat.plant("hitori", 33, 30, seed) for seed in range(12)]
    guided, plain = ([pencilsat.solve(b, guide=guide) for b in boards] for guide in (True, False))
    assert list(map(grids, guided)) == list(map(grids, plain))
    assert sum(r.stats.calls for r in guided) < sum(r.stats.calls for r in plain)
