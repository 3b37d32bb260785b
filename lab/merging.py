"""The rows of several results files as those of one comparison."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence

from ..core.files import PathLike
from ..errors import InputError
from .jobs import Row
from .log import read_rows

Place = tuple[str, int]  # source, position


def merged_rows(paths: Sequence[PathLike]) -> list[Row]:
    """Every file's rows. One that an earlier file has too is a copy, not a repeat."""
    merged: list[Row] = []
    earlier: set[str] = set()
    places: dict[str, list[Place]] = {}
    for path in paths:
        if not (rows := list(read_rows(path))):
            raise InputError("there are no runs to compare", source=str(path))
        texts = [json.dumps(row, sort_keys=True) for row in rows]
        new = [row for row, text in zip(rows, texts) if text not in earlier]
        if merged and _machines(new) - _machines(merged):
            warnings.warn(
                f"{path} is from another machine; its times may not compare", stacklevel=3
            )
        earlier.update(texts)
        merged += _at_known_places(new, places)
    return merged


def _machines(rows: Sequence[Row]) -> set[tuple[str, str]]:
    return {(row["machine"]["system"], row["machine"]["processor"]) for row in rows}


def _at_known_places(rows: Sequence[Row], known: dict[str, list[Place]]) -> list[Row]:
    """The rows, with each puzzle at the place that earlier files have for the same clues.

    Two studies may reach one puzzle by different paths. Twins within one study stay two puzzles.
    """
    own: dict[str, set[Place]] = {}
    for row in rows:
        own.setdefault(row["hash"], set()).add((row["source"], row["position"]))
    moves: dict[tuple[str, Place], Row] = {}
    for content, places in own.items():
        before = known.setdefault(content, [])
        unclaimed = [place for place in before if place not in places]
        strangers = sorted(places.difference(before))
        for place, (source, position) in zip(strangers, unclaimed):
            moves[content, place] = {"source": source, "position": position}
        before += strangers[len(unclaimed) :]
    return [row | moves.get((row["hash"], (row["source"], row["position"])), {}) for row in rows]
