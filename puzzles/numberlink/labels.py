"""Which pair's line passes each cell."""

from collections.abc import Sequence
from functools import partial

from ...core.clue import Figure
from ...core.geometry import Cell, place
from ...encoder import binary
from ...encoder.model import Model


def state_labels(model: Model, rule: str, pairs: Sequence[Figure]) -> None:
    """State that each line joins a pair, by a label on each cell.

    A label is equal across every link. It is the bits of the pair's index or, where pairs can be
    switched off, a variable for each pair.
    """
    board, drawn = model.layout.board, model.holding()
    if is_binary := not model.has_selectors:
        keys, meaning = range(max(len(pairs) - 1, 0).bit_length()), _has_bit
    else:
        keys, meaning = range(len(pairs)), partial(_is_on_line, pairs)
    model.reserve(4 * len(keys) * len(board.cells))
    labels = {cell: model.declare("labels", keys, partial(meaning, cell)) for cell in board.cells}
    for edge, (a, b) in board.inner_edges.items():
        model.require(rule, binary.equal_if(drawn[edge], labels[a], labels[b]))
    ends = [cell for pair in pairs for cell in pair.cells]
    for index, pair in enumerate(pairs):
        if is_binary:
            units = [x for cell in pair.cells for x in binary.is_constant(labels[cell], index)]
        else:
            units = [(labels[x][index] * (1 if x in pair.cells else -1),) for x in ends]
        model.require(rule, units, model.guard_of(pair))


def _has_bit(cell: Cell, bit: int) -> str:
    return f"bit {bit} of the index of the pair whose line passes {place(cell)}"


def _is_on_line(pairs: Sequence[Figure], cell: Cell, index: int) -> str:
    return f"{place(cell)} has the label {pairs[index].value}"
