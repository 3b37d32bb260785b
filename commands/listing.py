"""`kinds`, `solvers`, `encodings` and `examples`: what comes with pencilsat."""

from argparse import Namespace
from textwrap import wrap
from typing import Any

from ..instances import copy_examples
from ..kind.listings import kinds as list_kinds
from ..kind.listings import list_encodings
from ..solvers.backends import list_solvers
from ..views.tables import Table
from . import Exit, screen


def kinds(arguments: Namespace) -> Exit:
    """List the kinds, with their rules."""
    for kind in list_kinds():
        if arguments.json:
            screen.say_json(kind)
        else:
            rules = wrap(kind["rules"], 78, initial_indent="  ", subsequent_indent="  ")
            screen.say(kind["kind"], *rules)
    return Exit.OK


def solvers(arguments: Namespace) -> Exit:
    """List the back ends."""
    found = list_solvers()
    if arguments.json:
        screen.say_json(found)
        return Exit.OK
    rows = [(s["name"], s["paradigm"], _version(s), _abilities(s)) for s in found]
    rows.append(("exec:COMMAND", "SAT", "any DIMACS program", "child process"))
    screen.tabulate([Table("Back ends", ("name", "paradigm", "version", "abilities"), rows)])
    return Exit.OK


def _version(solver: dict[str, Any]) -> str:
    if not solver["available"]:
        return f"missing: {solver['install']}"
    return " ".join(filter(None, (solver["package"], solver["version"])))


def _abilities(solver: dict[str, Any]) -> str:
    words = {"incremental": "incremental", "propagator": "propagator", "isolated": "child process"}
    natives = [f"native {'/'.join(solver['native'])}"] if solver["native"] else []
    return ", ".join([*natives, *(word for key, word in words.items() if solver[key])])


def encodings(arguments: Namespace) -> Exit:
    """List the choices for each encoding switch."""
    switches = list_encodings()
    if arguments.json:
        screen.say_json(switches)
    else:
        columns = ("name", "what it is")
        screen.tabulate(Table(f"--{s}", columns, list(c.items())) for s, c in switches.items())
    return Exit.OK


def examples(arguments: Namespace) -> Exit:
    """Copy out the classics."""
    copies = copy_examples(arguments.folder, arguments.variations)
    screen.note(f"copied {len(copies)} puzzles to {arguments.folder}")
    return Exit.OK
