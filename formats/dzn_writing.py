"""Any puzzle as MiniZinc data, for a student's own model. All values are whole numbers."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.geometry import EMPTY, FILLED, UNKNOWN
from ..core.puzzle import Puzzle
from ..kind.cell_layers import Marks
from ..kind.labels import WAYS, Arrows, NumberLists
from ..kind.registry import as_kind
from ..kind.run_clues import run_layers
from ..puzzles.battleships import Battleships
from ..puzzles.battleships.polyominoes import cells_of

HINTS = "?.clrtbm"
SOURCE = "% pencilsat: "

#: A parameter's name, its value, and what its numbers mean.
Parameter = tuple[str, Any, str]


def write(puzzle: Puzzle) -> str:
    """The data. Its first line has the puzzle as JSON, from which it is read again."""
    lines = [SOURCE + json.dumps(puzzle.to_dict(bare=True) | {"name": puzzle.name})]
    for name, value, meaning in parameters(puzzle):
        if meaning:
            lines.append(f"% {name}: {meaning}")
        lines.append(f"{name} = {_written(value)};")
    return "\n".join([*lines, ""])


def parameters(puzzle: Puzzle) -> Iterator[Parameter]:
    """Yield the data. Nonograms and straight fleets have the names that published models use."""
    if run_layers(puzzle):
        yield from _runs(puzzle)
    else:
        yield from (("height", puzzle.height, ""), ("width", puzzle.width, ""))
        if isinstance(puzzle, Battleships):
            yield from _fleet(puzzle)
            return
        for key, value in puzzle.to_dict(bare=True).items():
            if key not in ("kind", "size", "grid"):
                yield from _field(puzzle, key, value)
    if puzzle.grid or as_kind(puzzle).gives_cells():
        yield _given_cells(puzzle)


def _given_cells(puzzle: Puzzle) -> Parameter:
    names = {x: name for x, name in puzzle.symbol_names.items() if x != EMPTY}
    codes = {x: int(x) if x.isdigit() else i for i, x in enumerate(names, 1)}
    legend = ["-1 open", "0 empty"] if EMPTY in puzzle.symbol_names else ["-1 open"]
    legend += [f"{codes[x]} {name}" for x, name in names.items() if name != str(codes[x])]
    return "grid", _coded(puzzle.given_rows, {UNKNOWN: -1, EMPTY: 0} | codes), ", ".join(legend)


def _coded(rows: Sequence[str], codes: Mapping[str, int]) -> list[list[int]]:
    return [[codes[symbol] for symbol in row] for row in rows]


def _runs(puzzle: Puzzle) -> Iterator[Parameter]:
    symbols = puzzle.fill_symbols
    for axis, side in zip(("row", "col"), run_layers(puzzle)):
        clues = side.of(puzzle)
        blocks = [([-1], "") if clue is None else side.blocks_of(clue) for clue in clues]
        longest = max(1, *(len(lengths) for lengths, _ in blocks))
        yield from ((f"{axis}s", len(clues), ""), (f"{axis}_rule_len", longest, ""))
        runs = [[*[0] * longest, *lengths][-longest:] for lengths, _ in blocks]
        yield f"{axis}_rules", runs, "0 pads; -1 is a clue that is not known"
        if symbols != FILLED:
            inks = [
                [*[0] * longest, *(symbols.index(x) + 1 for x in own)][-longest:]
                for _, own in blocks
            ]
            yield f"{axis}_colours", inks, ""
    if symbols != FILLED:
        yield "colours", len(symbols), ""


def _fleet(puzzle: Battleships) -> Iterator[Parameter]:
    if puzzle.has_shapes:
        cells = [[i, r + 1, c + 1] for i, x in enumerate(puzzle.fleet, 1) for r, c in cells_of(x)]
        yield "ship_cells", cells, "a ship's number, and a row and a column of its shape"
    else:
        yield "maxship", (longest := max(puzzle.sizes, default=0)), ""
        yield (
            "ship",
            [list(puzzle.sizes).count(n) for n in range(1, longest + 1)],
            "how many of each length",
        )
    codes = {x: i for i, x in enumerate(dict.fromkeys([*HINTS, *puzzle.symbol_names]))}
    legend = ", ".join(f"{codes[x]} {puzzle.symbol_names[x]}" for x in list(codes)[1:])
    yield "hint", _coded(puzzle.given_rows, codes), f"0 open, {legend}"
    yield from _field(puzzle, "rowsum", list(puzzle.rows))
    yield from _field(puzzle, "colsum", list(puzzle.cols))


def _field(puzzle: Puzzle, key: str, value: Any) -> Iterator[Parameter]:
    layer = next((x for x in as_kind(puzzle).layers if x.key == key), None)
    if isinstance(layer, Marks):
        codes = {x: i for i, x in enumerate((EMPTY, *layer.names))}
        legend = ", ".join(f"{codes[x]} {name}" for x, name in layer.names.items())
        yield key, _coded(value, codes), f"0 none, {legend}"
    elif isinstance(layer, NumberLists):
        digits = [
            [entry and int("".join(map(str, entry)).replace(UNKNOWN, "9")) for entry in row]
            for row in value
        ]
        yield key, _each(digits, _number), "-1 no clue; else a digit for each number, with 9 for ?"
    else:
        yield (
            key,
            _each(value, _number),
            "-1 no clue is given, -2 the clue is ?" if isinstance(value, list) else "",
        )
        if isinstance(layer, Arrows):
            yield (
                "ways",
                _each(value, lambda x: WAYS.find(str(x)[-1:]) + 1 if x else 0),
                "1 up, 2 right, 3 down, 4 left",
            )


def _each(value: Any, change: Any) -> Any:
    return [_each(item, change) for item in value] if isinstance(value, list) else change(value)


def _number(entry: int | str | None) -> int:
    if isinstance(entry, str):
        return int(match[0]) if (match := re.match(r"\d+", entry)) else -2
    return -1 if entry is None else entry


def _written(value: Any) -> str:
    if value and isinstance(value, list) and isinstance(value[0], list):
        return "[|\n" + " |\n".join("  " + json.dumps(row)[1:-1] for row in value) + " |]"
    return json.dumps(value)
