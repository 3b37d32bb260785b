"""Boards of any size and every kind, made by repeating the kind's example."""

import pencilsat
from pencilsat import extend

#: The kinds whose digits bound their side, with the largest board of each and no clue.
_LARGEST = {
    "sudoku": {"size": [25, 25]},
    "skyscrapers": {"top": [None] * 35, "left": [None] * 35},
}


def oversized(kind, side):
    """A puzzle of about this side. Most have no solution, but no tool can know that at once."""
    if kind in _LARGEST:
        return pencilsat.from_dict({"kind": kind, "name": kind, **_LARGEST[kind]})
    example = pencilsat.example(kind)
    times = side // example.height
    if isinstance(example.layers[0], extend.CornerNumbers):
        example = example.replace(numbers=[row[1:] for row in example.numbers[1:]], expect=None)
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
    if key == "rooms":
        rooms = max(map(max, value))
        return [
            [room + rooms * (down * times + across) for across in range(times) for room in row]
            for down in range(times)
            for row in value
        ]
    # A tally is multiplied, and so is a list of runs or a row of cells.
    return [None if line is None else line * times for line in value] * times
