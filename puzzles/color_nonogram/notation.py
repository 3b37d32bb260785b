"""A colour nonogram's answers, which are grids of its colours' names. It has no address."""

from ...rules.notation import Notation

NOTATION = Notation()
