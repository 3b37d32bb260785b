"""The flags of `generate` that are no flags of its own: the further arguments of a kind's `plant`.

A kind gets `--name VALUE` for each of those arguments, a plug-in's too. Its `plant_options` may
give the flag a help text and a parser. Without one, the value is a number if it looks like one.
"""

import json
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..analysis.generate.driver import kind_to_make
from ..errors import InputError, OptionError, quoted
from ..kind.kind import Kind
from ..kind.making import PlantOption
from ..kind.registry import loadable_kinds
from .plugins import run_plugin


def add_kind_options(parser: ArgumentParser, words: Sequence[str]) -> None:
    """Add every kind's flags, if these words ask for help or have a flag that is not yet known."""
    plain = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    plain.add_argument("--plugin", action="append", nargs="?", default=[])
    taken = set(parser._option_string_actions)
    flags = {word.partition("=")[0] for word in words if word.startswith("--") or word == "-h"}
    if flags <= taken - {"-h", "--help"}:
        return
    for path in filter(None, plain.parse_known_args(words)[0].plugin):
        run_plugin(path)

    offers = defaultdict[str, dict[str, PlantOption]](dict)
    for kind in loadable_kinds():
        for name in kind.option_names():
            offers[name][kind.kind] = _option(kind, name)
    group, names = parser.add_argument_group("the options of some kinds"), []
    for name, options in offers.items():
        spellings = dict.fromkeys([name, *(x.alias for x in options.values() if x.alias)])
        own = [f"--{spelling.replace('_', '-')}" for spelling in spellings]
        if taken.isdisjoint(own):
            words = "; ".join(f"{kind}: {option.help}" for kind, option in options.items())
            value = next(iter(options.values())).value
            group.add_argument(
                *own, dest=f"kind_{name}", metavar=value, help=words.replace("%", "%%")
            )
            names.append(name)
    parser.set_defaults(kind_options=names)


def chosen_options(arguments: Namespace) -> dict[str, Any]:
    """Return the options that were given, each read as the kind that is to be made reads it."""
    typed = {name: getattr(arguments, f"kind_{name}") for name in arguments.kind_options}
    typed = {name: text for name, text in typed.items() if text is not None}
    kind, options = kind_to_make(arguments.kind, typed), {}
    for name, text in typed.items():
        try:
            options[name] = _option(kind, name).parse(text)
        except ValueError as error:
            cause = (
                error.cause
                if isinstance(error, InputError)
                else f"{quoted(text)} is no valid value"
            )
            raise OptionError(f"--{name.replace('_', '-')}: {cause}") from None
    return options


def _option(kind: type[Kind], name: str) -> PlantOption:
    return kind.plant_options.get(name, PlantOption(f"its {name}", "VALUE", _number_or_text))


def _number_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
