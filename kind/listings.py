"""What the kinds say of themselves: their rules, and their implied constraints."""

from collections import defaultdict

from ..encoder.options import SWITCHES
from ..errors import OptionError
from .registry import KINDS, loadable_kinds
from .speech import rule_sheet


def kinds() -> list[dict[str, str]]:
    """Return each `kind` with its `rules`, the plug-ins' too."""
    return [{"kind": name, "rules": rules_of(name)} for name in KINDS.names()]


def rules_of(name: str) -> str:
    """Return a kind's rules in a paragraph."""
    try:
        return rule_sheet(KINDS[name])
    except OptionError as error:  # a broken plug-in must not hide the others
        return str(error)


def list_encodings() -> dict[str, dict[str, str]]:
    """Return each switch's choices, with a line about each."""
    listing = {
        switch: {name: table[name].summary for name in table.names()}
        for switch, table in SWITCHES.items()
    }
    offering = defaultdict[tuple[str, str], list[str]](list)
    for kind in loadable_kinds():
        for implied in kind.encoder().redundant.items():
            offering[implied].append(kind.kind)
    summaries = defaultdict[str, list[str]](list)
    for (name, summary), owners in offering.items():
        summaries[name].append(f"{', '.join(owners)}: {summary}")
    listing["redundant"] = {name: "; ".join(own) for name, own in summaries.items()}
    return listing
