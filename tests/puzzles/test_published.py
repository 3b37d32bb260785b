"""The published puzzles of each kind: a sample, and with --full all of them."""

import json
from functools import cache

import features
import pytest
from cases import KINDS, declared
from features import by_feature
from plain import obeys
from support import amounts, corpus, exported, grids, json_lines

import pencilsat

SETS = {name: kind for kind in KINDS for name in declared(kind, "SETS")}
every_set = pytest.mark.parametrize("name", SETS)
smallest = amounts("amount", 3, None)


def file_of(name):
    """The corpus has its sets in two folders."""
    path = corpus("kinds") / f"{name}.json"
    return path if path.exists() else corpus(f"families/{name}.json")


def lines_of(file, key, values):
    return [x for x in json_lines(corpus(file).read_text()) if x.get(key) in values]


def by_size(puzzles):
    return sorted(puzzles, key=lambda puzzle: puzzle.height * puzzle.width)


@cache
def collection(name):
    """A set's puzzles, but for those that its kind's file lists as faulty."""
    entries, faulty = list(pencilsat.read(file_of(name))), declared(SETS[name], "FAULTY")
    assert len(entries) == len(json.loads(file_of(name).read_text())["data"])
    return [entry for entry in entries if entry.name not in faulty]


def only_solution(puzzle):
    (rows,) = grids(pencilsat.solve(puzzle))
    assert obeys(puzzle, rows)
    return rows


@every_set
@smallest
def test_published_puzzles_have_their_solution_and_no_other(name, amount):
    puzzles = by_size(collection(name))
    for puzzle in puzzles:
        assert puzzle.kind == SETS[name] and not puzzle.check(puzzle.expect.solutions[0])
    for puzzle in puzzles[: len(puzzles) // 2 : len(puzzles) // 6] if amount else puzzles:
        if puzzle.name not in declared(puzzle.kind, "TOO_HARD"):
            assert only_solution(puzzle) == puzzle.expect.solutions[0], puzzle.name


@every_set
@amounts("amount", 1, 8)
@pytest.mark.full
def test_published_puzzles_are_walked_and_proved(name, amount):
    small = [x for x in by_size(collection(name)) if amount > 1 or x.height * x.width < 100]
    for puzzle in small[:amount] or pytest.skip("its puzzles are all large"):
        walk = pencilsat.steps(puzzle)
        assert (walk.status, walk.grid) == ("unique", puzzle.expect.solutions[0]), puzzle.name
        assert pencilsat.prove(puzzle).solutions == puzzle.expect.solutions


@every_set
@amounts("amount", 1, None)
@by_feature(name=features.any_one)
def test_opened_puzzles_have_their_counts_in_the_loop_and_in_dimacs(name, amount):
    lines = lines_of("kinds/open.jsonl", "set", [name])
    for line in sorted(lines, key=lambda line: len(line["problem"]))[:amount]:
        text = json.dumps({"name": name, "data": {"open": {"problem": line["problem"]}}})
        found = grids(pencilsat.solve(puzzle := pencilsat.loads(text)))
        assert len(found) == line["count"] and all(obeys(puzzle, rows) for rows in found)
        assert exported(puzzle) == found


@pytest.mark.parametrize("file", ["addresses.jsonl", "tatham.jsonl"])
@pytest.mark.parametrize("folder", ["kinds", "families"])
@amounts("amount", 6, None)
def test_addresses_and_game_ids(folder, file, amount):
    lines, puzzles = lines_of(f"{folder}/{file}", "kind", KINDS), []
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
            if (line["set"], line["name"]) not in published:
                continue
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
