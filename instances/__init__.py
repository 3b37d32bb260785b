"""The twenty classic puzzles that ship with pencilsat. Each credits its makers in `meta`."""

from __future__ import annotations

from pathlib import Path

from ..core.files import PathLike, write_errors, write_text
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..formats import load

_FOLDER = Path(__file__).parent


def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDER.glob("*/*.json"))}


def example(name: str) -> Puzzle:
    """The classic puzzle with this name, such as "heart" or "p10x10"."""
    files = _files()
    if name not in files:
        raise InputError(f"there is no example {quoted(name)}; choose from {', '.join(files)}")
    return load(files[name])


def examples(kind: str | None = None) -> list[Puzzle]:
    """All the classic puzzles, or those of one kind."""
    return [load(path) for path in _files().values() if kind in (None, path.parent.name)]


def copy_examples(folder: PathLike) -> list[Path]:
    """Copy the classics into `folder`, a subfolder a kind. No other file is overwritten."""
    sources = [*_files().values(), _FOLDER / "README.md"]
    copies = {Path(folder, s.relative_to(_FOLDER)): s.read_text("utf-8") for s in sources}
    with write_errors(folder):
        for target, text in copies.items():
            if target.exists() and target.read_text("utf-8", "replace") != text:
                raise InputError("a different file is in the way", source=str(target))
        for target, text in copies.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_text(target, text)
    return list(copies)[:-1]
