"""The puzzles that ship with pencilsat: twenty classics, and one of each kind and variation."""

from pathlib import Path

from ..core.files import PathLike, text_there
from ..core.output import Output, Replaces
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
    texts = {str(source.relative_to(_FOLDER)): source.read_text("utf-8") for source in sources}
    missing = {
        name: Output.in_folder(folder, name, "examples", Replaces.NOTHING)
        for name, text in texts.items()
        if text_there(Path(folder, name), text) != text
    }
    for name, output in missing.items():
        output.write(texts[name])
    return [Path(folder, name) for name in texts][:-1]
