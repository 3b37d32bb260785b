"""A colour nonogram's steps need no words but the general ones for lines."""

from __future__ import annotations

from ..wording import Wording

WORDING = Wording(patterns=())
