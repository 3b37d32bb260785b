"""The published puzzles of the further kinds: a sample, and with --full all of them."""

import json
from functools import cache

import pytest
from cases import KINDS, declared
from plain import obeys
from support import amounts, corpus, exported, grids, in_turns, json_lines

import pencilsat

SETS = {name: kind for kind in KINDS for name in declared(kind, "SETS")}
every_set = pytest.mark.parametrize("name", SETS)
smallest = amounts("amount", 3, None)


def lines_of(file, key, values):
    return [x for x in json_lines(corpus(f"kinds/{file}").read_text()) if x.get(key) in values]


def by_size(puzzles):
    return sorted(puzzles, key=lambda puzzle: puzzle.height * puzzle.width)


@cache
def collection(name):
    return pencilsat.load_all(corpus(f"kinds/{name}.json"))


def only_solution(puzzle):
    (rows,) = grids(pencilsat.solve(puzzle))
    assert obeys(puzzle, rows)
    return rows


@every_set
@smallest
@in_turns(2)
def test_published_puzzles_have_their_solution_and_no_other(name, amount):
    puzzles = by_size(collection(name))
    assert len(puzzles) == len(json.loads(corpus(f"kinds/{name}.json").read_text())["data"])
    for puzzle in puzzles:
        assert puzzle.kind == SETS[name] and not puzzle.check(puzzle.expect.solutions[0])
    for puzzle in puzzles[: len(puzzles) // 2 : len(puzzles) // 6] if amount else puzzles:
        if puzzle.name not in declared(puzzle.kind, "TOO_HARD"):
            assert only_solution(puzzle) == puzzle.expect.solutions[0], puzzle.name


@every_set
@amounts("amount", 1, 8)
def test_published_puzzles_are_walked_and_proved(name, amount):
    small = [x for x in by_size(collection(name)) if amount > 1 or x.height * x.width < 100]
    for puzzle in small[:amount] or pytest.skip("its puzzles are all large"):
        walk = pencilsat.steps(puzzle)
        assert (walk.status, walk.grid) == ("unique", puzzle.expect.solutions[0]), puzzle.name
        assert pencilsat.prove(puzzle).solutions == puzzle.expect.solutions


@every_set
@amounts("amount", 1, None)
def test_opened_puzzles_have_their_counts_in_the_loop_and_in_dimacs(name, amount):
    lines = lines_of("open.jsonl", "set", [name])
    for line in sorted(lines, key=lambda line: len(line["problem"]))[:amount]:
        text = json.dumps({"name": name, "data": {"open": {"problem": line["problem"]}}})
        found = grids(pencilsat.solve(puzzle := pencilsat.loads(text)))
        assert len(found) == line["count"] and all(obeys(puzzle, rows) for rows in found)
        assert exported(puzzle) == found


@pytest.mark.parametrize("file", ["addresses.jsonl", "tatham.jsonl"])
@amounts("amount", 6, None)
def test_addresses_and_game_ids(file, amount):
    lines, puzzles = lines_of(file, "kind", KINDS), []
    published = {
        (name, x.name): x
        for name in {x.get("set") for x in lines} - {None}
        for x in collection(name)
    }
    for line in lines:
        is_unclear = line.get("game") in ("rect", "range")  # their IDs look alike
        text = line.get("address") or line["id"]
        puzzle = pencilsat.load(text, kind=line["kind"] if is_unclear else None)
        assert puzzle.kind == line["kind"]
        assert (puzzle.height, puzzle.width) == (
            line.get("height", puzzle.height),
            line.get("width", puzzle.width),
        )
        if "set" in line:
            stated = published[line["set"], line["name"]].to_dict(bare=True)
            stated.pop("mines", None)  # an address holds no total
            assert puzzle.to_dict(bare=True) == stated
        else:
            puzzles.append(puzzle)
    assert puzzles
    for puzzle in by_size(puzzles)[:amount]:
        assert only_solution(puzzle)


@smallest
def test_sudokus_on_one_line_each(amount):
    path = corpus("kinds/sudoku-lines.txt")
    puzzles = pencilsat.load_all(path)
    assert ["".join(x.grid).replace("?", ".") for x in puzzles] == path.read_text().split()
    for puzzle in puzzles[:amount]:
        assert only_solution(puzzle)
