"""The puzzles that ship with pencilsat: twenty classics, and one of each kind and variation."""

from pathlib import Path

from ..core.files import PathLike, write_errors, write_text
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..formats import load

_FOLDER = Path(__file__).parent


def _files(variations: bool, kinds: bool = False) -> dict[str, Path]:
    paths, wanted = sorted(_FOLDER.glob("*/*.json")), {"variations": variations, "kinds": kinds}
    return {path.stem: path for path in paths if wanted.get(path.parent.name, True)}


def example(name: str) -> Puzzle:
    """The puzzle with this name, such as "heart" or "p10x10"; or one of a kind, such as "masyu"."""
    files = _files(variations=True, kinds=True)
    if name not in files:
        raise InputError(f"there is no example {quoted(name)}; choose from {', '.join(files)}")
    return load(files[name])


def examples(kind: str | None = None, variations: bool = False) -> list[Puzzle]:
    """All the classic puzzles, or those of one kind; on request, the variations too."""
    puzzles = map(load, _files(variations).values())
    return [puzzle for puzzle in puzzles if kind in (None, puzzle.kind)]


def copy_examples(folder: PathLike, variations: bool = False) -> list[Path]:
    """Copy the examples into `folder`, a subfolder a kind. No other file is overwritten."""
    sources = [*_files(variations).values(), _FOLDER / "README.md"]
    copies = {Path(folder, s.relative_to(_FOLDER)): s.read_text("utf-8") for s in sources}
    with write_errors(folder):
        for target, text in copies.items():
            if target.exists() and target.read_text("utf-8", "replace") != text:
                raise InputError("a different file is in the way", source=str(target))
        for target, text in copies.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_text(target, text)
    return list(copies)[:-1]
