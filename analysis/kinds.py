"""The kinds of puzzle, each with its rules in words."""

from __future__ import annotations

from ..core.kinds import KINDS
from ..errors import OptionError
from ..rules.wording import WORDINGS, Wording


def kinds() -> list[dict[str, str]]:
    """Each `kind` with its `rules`, the plug-ins' too."""
    return [{"kind": name, "rules": _rules_of(name)} for name in KINDS.names()]


def _rules_of(name: str) -> str:
    try:
        kind = KINDS[name]
        wording = WORDINGS.of(kind) or Wording()
    except OptionError as error:  # a broken plug-in must not hide the others
        return str(error)
    return wording.sheet or "; ".join(wording.rules.values()) or "Its plug-in does not state them."
