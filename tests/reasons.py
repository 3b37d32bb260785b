"""What each reason of a step says, in plain code. Nothing here looks at the Model."""

import re
from collections import defaultdict
from itertools import chain, islice, product

import plain
from cases import declared
from plain import blocks, cells_with, form_of, neighbours_in, pieces

from puzzles.battleships import fleet_in, outlines_of, ship_part


def line_of(rows, reason):
    return rows[reason.row] if reason.col is None else "".join(row[reason.col] for row in rows)


def clue_of(puzzle, reason):
    return puzzle.rows[reason.row] if reason.col is None else puzzle.cols[reason.col]


def at(cell, cells):
    """The one cell that a reason names, or else all."""
    return cells if None in cell else cells & {cell}


def degrees_hold(puzzle, rows, cell):
    """Where the ends are not given, a cell with one neighbour is an end."""
    snake, ends = cells_with("#", rows), cells_with("S", puzzle.given_rows)
    bodies = cells_with("#", puzzle.given_rows)
    return all(
        len(neighbours_in(snake, x))
        in ((1,) if x in ends else (2,) if len(ends) == 2 or x in bodies else (1, 2))
        for x in at(cell, snake)
    )


def repeats(puzzle, rows, cell):
    shown = {(r, c) for r, c in cells_with(".", rows) if puzzle.numbers[r][c] is not None}
    return any(
        (r == y) != (c == x) and puzzle.numbers[r][c] == puzzle.numbers[y][x]
        for (r, c), (y, x) in product(shown, shown)
    )


def straight_ships(rows, length):
    """Runs of just that length along a row or a column. A submarine is one both ways."""
    if length == 1:
        return sum(len(piece) == 1 for piece in pieces(cells_with("#", rows)))
    return sum(plain.runs(line).count(length) for line in plain.lines(rows))


def ships_apart(rows, length):
    """Straight ships of that length that touch no other, not even at a corner."""
    cells = cells_with("#", rows)
    return sum(
        len(ship) == length
        and 1 in (len({*line}) for line in zip(*ship))
        and all(max(abs(r - a), abs(c - b)) > 1 for r, c in ship for a, b in cells - ship)
        for ship in pieces(cells)
    )


def holds(puzzle, rows, reason):
    rule, cell, filled = reason.rule, (reason.row, reason.col), cells_with("#", rows)
    is_sum = rule in ("length", "totals") or "equally many" in rule
    if rule == "runs":
        runs = plain.runs if puzzle.kind == "nonogram" else blocks
        return runs(line_of(rows, reason)) == clue_of(puzzle, reason)
    if rule in ("tallies", "capacity"):
        return line_of(rows, reason).count("#") == clue_of(puzzle, reason)
    if rule == "connectivity":
        return (
            len(pieces(filled)) <= 1
            if puzzle.kind == "snake"
            else len(pieces(cells_with(".", rows))) == 1
        )
    if rule == "no repeats":
        return not repeats(puzzle, rows, cell)
    if rule == "shaded cells apart":
        return not any(neighbours_in(filled, x) for x in at(cell, filled))
    if rule == "shots":
        return cell in filled and puzzle.givens[cell] in ship_part(filled, cell)
    if rule == "neighbours":
        return degrees_hold(puzzle, rows, cell)
    if rule == "length" and reason.text.startswith("the snake's"):
        return len(filled) == puzzle.length
    if rule == "no touching":
        bends = (
            neighbours_in(filled, a) & neighbours_in(filled, b)
            for a, b in plain.corner_pairs(filled)
        )
        return all(puzzle.kind == "snake" and len(between) == 1 for between in bends)
    if rule == "two ends":
        degrees = [len(neighbours_in(filled, x)) for x in filled]
        return degrees.count(1) == 2 and degrees_hold(puzzle, rows, (None, None))
    if rule == "no other ships":
        return {*(fleet_in(rows) or [None] * bool(filled))} <= {*outlines_of(puzzle.fleet)}
    if rule == "fleet" and (match := re.search(r"(\d*) ships? of length (\d+)$", reason.text)):
        return straight_ships(rows, int(match[2])) == int(match[1] or 1)
    if rule == "fleet" and (match := re.search(r"(\d*) ships? of length (\d+), with", reason.text)):
        return ships_apart(rows, int(match[2])) == int(match[1] or 1)
    if rule == "fleet":
        return fleet_in(rows) == outlines_of(puzzle.fleet)
    if rule in ("sandwich", "pair", "rings", "bends"):  # the rules behind a pattern are listed too
        return True
    assert is_sum, reason
    return plain.obeys(puzzle, rows)


def judge_of(puzzle, reasons):
    """A test of whether an answer meets the reasons."""
    if not (rules := declared(puzzle.kind, "RULES", None)):
        return lambda rows: all(holds(puzzle, rows, each) for each in reasons)
    clues = defaultdict(list)  # two figures that begin in one cell may have one description
    for clue in puzzle.clues():
        clues[puzzle.describe(clue)].append(clue)
    named = [clue for reason in reasons for clue in clues.get(reason.text, ())]
    leaner = puzzle.without([x for x in puzzle.clues() if x not in named and puzzle.is_optional(x)])
    # A reason that names no clue is its whole rule. One that is a pattern adds nothing.
    used = {
        (rules[reason.rule], leaner if reason.text in clues else puzzle)
        for reason in reasons
        if reason.rule in rules
    }
    return lambda rows: all(rule(board, rows) for rule, board in used)


def completions(puzzle, known, reasons, most, marks):
    """The grids with the known cells, of which only lines that a reason names need vary in colour."""
    symbols = "." + puzzle.fill_symbols
    if puzzle.kind == "color-nonogram":
        by_row = [
            [
                "".join(x)
                for x in product(
                    *(
                        [y for y in symbols if held in ("?", y) and (r, c, y) not in marks]
                        for c, held in enumerate(row)
                    )
                )
            ]
            for r, row in enumerate(known)
        ]
        for reason in reasons:
            if reason.row is not None:
                by_row[reason.row] = [
                    x for x in by_row[reason.row] if blocks(x) == puzzle.rows[reason.row]
                ]
        cols = {reason.col for reason in reasons}
        for r in set(range(puzzle.height)) - {reason.row for reason in reasons}:
            by_row[r] = {
                tuple(x for c, x in enumerate(row) if c in cols): row for row in by_row[r]
            }.values()
        return product(*by_row)
    return form_of(puzzle).grids(known, most)


def check_walk(puzzle, walk, solutions, most=256):
    """Where a step leaves more than `most` ways to fill the board, the `candidates` are tried."""
    known, marks = [list(row) for row in walk.start], set()
    likely = plain.candidates(puzzle) if declared(puzzle.kind, "candidates", None) else solutions
    likely = [*solutions, *islice(likely, 4 * most)]
    for step in walk.steps:
        assert step.text and "{" not in step.text and step.because
        assert all(known[r][c] == "?" for r, c, _ in step.cells + step.excluded)
        assert marks.isdisjoint(step.excluded) and len(step.stages) in (0, len(step.lines))
        if (
            not step.is_contradiction
            or puzzle.kind != "color-nonogram"
            or "runs" in step.because[0].rule
        ):
            grids = completions(puzzle, tuple(map("".join, known)), step.because, most, marks)
            fitting = (
                x for x in likely if all(a in ("?", b) for a, b in zip(chain(*known), chain(*x)))
            )
            grids = (x for x in chain(grids, fitting) if all(x[r][c] != y for r, c, y in marks))
            for rows in filter(judge_of(puzzle, step.because), grids):
                assert not step.is_contradiction, (step, rows)
                assert all(rows[r][c] == x for r, c, x in step.cells), (step, rows)
                assert all(rows[r][c] != x for r, c, x in step.excluded), (step, rows)
        for r, c, symbol in step.cells:
            known[r][c] = symbol
        marks.update(step.excluded)
        assert all(rows[r][c] in left for rows in solutions for r, c, left in step.pencil if left)
    assert walk.grid == tuple(map("".join, known))
    if solutions:
        cells = ({*symbols} for symbols in zip(*map("".join, solutions)))
        assert "".join(walk.grid) == "".join(x.pop() if len(x) == 1 else "?" for x in cells)
    else:
        assert walk.steps[-1].is_contradiction
