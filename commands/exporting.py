"""`encode` and `decode`."""

import os
import sys
from argparse import Namespace

from .. import formats
from ..analysis.encode import decoding, formula
from ..core.files import source_name
from ..core.output import text_stream
from ..core.puzzle import Puzzle
from ..encoder.export.target import extensions_of, target_of
from ..encoder.options import ENCODING_OPTIONS
from ..errors import InputError, OptionError
from ..formats.saving import file_in_format, is_folder
from ..notation.document import Entry
from ..solvers.results import Result, Stats
from . import Exit, entries, options, outputs, screen
from .files import show_violations

_OPTIONS = (*ENCODING_OPTIONS, "seed", "strict")
_RELAXATION = "this is a relaxation: without connectivity, some models are not solutions"


def encode(arguments: Namespace) -> Exit:
    """Write one puzzle's formula, or a folder of them."""
    paths, output = arguments.paths, arguments.output
    if any(map(os.path.isdir, paths)) or (len(paths) > 1 and arguments.name is None):
        return _encode_many(arguments, paths)
    found = [entry for _, entry in entries(arguments, paths)]
    if is_folder(output) or (len(found) > 1 and arguments.name is None):
        return _encode_many(arguments, found)
    return _encode_one(arguments, formats.pick(found, arguments.name, source_name(paths[0])))


def _encode_one(arguments: Namespace, puzzle: Puzzle) -> Exit:
    output = None if arguments.output == "-" else arguments.output
    to = arguments.to or target_of(output or "") or "dimacs"
    claim = file_in_format if arguments.to else outputs.file
    file = claim(output, "encode", extensions_of(to))
    if arguments.compress and not output and sys.stdout.isatty():
        raise OptionError("compressed output is not for a terminal; name a file with -o")
    try:
        made = formula.encode(puzzle, to=to, **options(arguments, _OPTIONS))
    except InputError as error:
        raise error.at(source=source_name(arguments.paths[0])) from None
    chunks, compress = made.chunks(arguments.names), arguments.compress
    if output and compress and not output.lower().endswith(f".{compress}"):
        screen.note(f"warning: {output} is compressed as {compress}, which its name does not say")
    if file:
        with file.open(compress=compress) as stream:
            stream.writelines(chunks)
    elif compress:
        with text_stream(sys.stdout.buffer, compress) as stream:
            stream.writelines(chunks)
    else:
        screen.write(chunks)
    if arguments.stats:
        screen.remark(made.table().text())
    if not made.complete:
        screen.note(_RELAXATION)
    return Exit.OK


def _encode_many(arguments: Namespace, inputs: list[str] | list[Entry]) -> Exit:
    from ..lab.exporting import encode_all

    output = arguments.output
    if output in (None, "-") or (not is_folder(output) and target_of(output)):
        advice = "name a folder for them with -o, or pick one with --name"
        raise OptionError(f"{', '.join(arguments.paths)}: there are several puzzles; {advice}")
    if arguments.stats:
        raise OptionError("--stats is for one puzzle; for several, manifest.csv has the totals")
    settings = options(arguments, (*_OPTIONS, "compress", "names", "format", "kind", "name"))
    with screen.counting("encoded") as update:
        made = encode_all(inputs, output, to=arguments.to or "dimacs", progress=update, **settings)
    statuses = [screen.complain(error) for error in made.errors]
    screen.note(str(made))
    if (arguments.connectivity or "").startswith("lazy"):
        screen.note(_RELAXATION)
    return Exit.worst(statuses) if made.files or statuses else Exit.BAD_INPUT


def decode(arguments: Namespace) -> Exit:
    """Check and show another solver's answer."""
    decoded = decoding.decode(arguments.cnf, arguments.model)
    puzzle, solution = decoded.puzzle, decoded.solution
    if arguments.json:
        stopped = {True: "limit", False: None, None: "timeout"}[decoded.satisfiable]
        result = Result(puzzle, (solution,) if solution else (), stopped, Stats())
        violations = [violation._asdict() for violation in decoded.violations]
        details = {"message": decoded.message, "grid": decoded.rows, "violations": violations}
        screen.say_json(result.to_dict() | details)
        if not solution:
            screen.note(decoded.message)
    else:
        screen.say(f"{puzzle.name or puzzle.kind}: {decoded.message}")
        if decoded.rows:
            show_violations(puzzle, decoded.rows, decoded.violations)
    return Exit.OK if solution else Exit.LIMIT if decoded.satisfiable is None else Exit.NO
