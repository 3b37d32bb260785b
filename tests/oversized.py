"""Boards of any size and every kind, made by repeating the kind's example."""

import pencilsat
from pencilsat import extend

#: The kinds whose digits bound their side, with the largest board of each and no clue.
_LARGEST = {
    "futoshiki": {"size": [35, 35]},
    "hidato": {"numbers": [[None] * 20] * 20},
    "kenken": {"cages": [[row] * 35 for row in range(35)], "targets": [[None] * 35] * 35},
    "skyscrapers": {"top": [None] * 35, "left": [None] * 35},
    "str8ts": {"walls": [[None] * 35] * 35},
    "sudoku": {"size": [25, 25]},
}


def _with_few_clues(kind, side):
    """The kinds whose example is no puzzle once it is repeated."""
    table = [[None] * side for _ in range(side)]
    if kind == "easy-as-abc":
        return {"top": ["A", *table[0][1:]], "left": table[0], "letters": 3}
    if kind == "numberlink":
        for number, row in enumerate(table[::2], 1):
            row[0] = row[-1] = number
        return {"numbers": table}
    if kind == "train-tracks":
        table[0][0], table[-1][-1] = "e", "w"
        return {"pieces": table, "rows": [side // 2] * side, "cols": [side // 2] * side}
    return None


def oversized(kind, side):
    """A puzzle of about this side. Most have no solution, but no tool can know that at once."""
    if clues := _LARGEST.get(kind) or _with_few_clues(kind, side):
        return pencilsat.from_dict({"kind": kind, "name": kind, **clues})
    example = pencilsat.example(kind)
    times = side // max(example.height, example.width)
    if isinstance(example.layers[0], extend.CornerNumbers):
        example = example.replace(numbers=[row[1:] for row in example.numbers[1:]], expect=None)
    if kind == "galaxies":  # its table has a place between each two cells
        times = min(times, 500 // example.height)
        dots = [row + "." for row in example.dots] + ["." * 2 * example.width]
        rows = [(row * times)[:-1] for row in dots * times][:-1]
        return pencilsat.from_dict({"kind": kind, "name": kind, "dots": rows})
    data = {key: _repeated(key, value, times) for key, value in example.to_dict(bare=True).items()}
    if issubclass(extend.KINDS[kind], pencilsat.Snake):
        del data["grid"]  # a snake has only two ends
    return pencilsat.from_dict(data | {"name": kind})


def _repeated(key, value, times):
    if not isinstance(value, list):
        return value
    if key == "size":
        return [side * times for side in value]
    if key == "fleet":
        return value * times**2
    if key in ("rooms", "plates"):
        rooms = max(map(max, value))
        return [
            [room + rooms * (down * times + across) for across in range(times) for room in row]
            for down in range(times)
            for row in value
        ]
    # A tally is multiplied, and so is a list of runs or a row of cells.
    return [None if line is None else line * times for line in value] * times
