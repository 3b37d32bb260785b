"""A colour nonogram's answers, which are grids of its colours' names. It has no address."""

from __future__ import annotations

from ...rules.notation import Notation

NOTATION = Notation()
