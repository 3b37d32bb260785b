"""Between a link and the JSON in it, which is compressed with lz-string."""

import json
import re
from typing import Any
from urllib.parse import unquote

from lzstring import LZString

from ...errors import InputError
from ...notation.document import LineCounter
from ...notation.json_values import parse_value

# What a code unpacks to can grow with the square of its length. So that length is bounded first,
# which keeps the text under 50 million characters, and then the text is.
MAX_CODE, MAX_TEXT = 20_000, 1_000_000  # characters

_CODE = r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?|^(?=N4Ig))([^&?#]*)"
_INSTEAD = "in f-puzzles, export the long link, which has ?load="


def unpacked(link: str) -> dict[str, Any]:
    """Return the JSON in a link. Its code may be percent-encoded, and have spaces for `+`."""
    match = re.search(_CODE, link.strip())
    if not match:
        if re.search(r"[/=](scl|ctc|scf)[^/]{30}|[/=](scl|ctc)N4", link):
            cause = "this SudokuPad link holds only drawings, and no rules to solve by"
            raise InputError(f"{cause}; {_INSTEAD}")
        cause = "this short link holds no puzzle, and nothing is fetched"
        raise InputError(f"{cause}; open it in a browser and copy the long link, or {_INSTEAD}")
    code = unquote(match[1]).replace(" ", "+").replace("-", "/")
    if len(code) > MAX_CODE:
        cause = f"the link is longer than the limit of {MAX_CODE:,} characters"
        raise InputError(f"{cause}; give the puzzle's JSON instead")
    try:
        text = LZString.decompressFromBase64(code + "==")
    except (LookupError, UnboundLocalError):  # which is how the library meets a damaged code
        text = None
    if not text:
        raise InputError("the link is damaged or cut off; copy all of it again")
    if len(text) > MAX_TEXT:
        raise InputError(f"the link unpacks to more than the limit of {MAX_TEXT:,} characters")
    # JavaScript's strings are UTF-16, in which an emoji is two characters.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    try:
        value, _ = parse_value(text, 0, LineCounter(text))
    except InputError as error:
        raise InputError(f"the link is damaged or cut off ({error.cause})") from None
    if not isinstance(value, dict):
        raise InputError("the link holds no puzzle")
    return value


def packed(data: dict[str, Any]) -> str:
    """Return the code for some JSON."""
    return str(LZString.compressToBase64(json.dumps(data, separators=(",", ":"))))
