"""A plug-in as the released manual had it: a plain Puzzle, with its parts in the tables."""

from dataclasses import dataclass

import pencilsat
from pencilsat.extend import (
    Encoder,
    Generator,
    InputError,
    Puzzle,
    Violation,
    disconnection,
    validate,
)


@dataclass(frozen=True, kw_only=True)
class YinYang(Puzzle):
    kind = "yinyang"
    symbols = {".": "white stone", "#": "black stone"}

    size: tuple[int, int]

    def validate(self):
        self.store(size=validate.numbers(self.size, "size", least=1))
        if len(self.size) != 2:
            raise InputError("size must be a height and a width")
        return self.size

    def broken_rules(self, rows):
        for r in range(self.height - 1):
            for c in range(self.width - 1):
                if len(set(rows[r][c : c + 2] + rows[r + 1][c : c + 2])) == 1:
                    message = f"the square at row {r + 1}, column {c + 1} has one colour"
                    yield Violation("no squares", message, ((r, c),))
        yield from disconnection(rows, "#", "black stones")
        yield from disconnection(rows, ".", "white stones")


def encode(puzzle, model):
    for square in model.filled.windows(2, 2):
        model.count("no squares", square, 1, 3)
    model.connected("black in one piece", filled=True)
    model.connected("white in one piece", filled=False)


def plant(request):
    blank = YinYang(size=(request.height, request.width))
    return next(pencilsat.solutions(blank, seed=request.random.randrange(2**30)))


ENCODER = Encoder(encode)
GENERATOR = Generator(plant)
