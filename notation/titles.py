"""The words above and below a typed puzzle: which kind they name, and which variant.

A word that may stand for a rule is obeyed or refused, and never passed over. So a word that
qualifies the kind's name, as in "Argyle Sudoku", is a variant unless it is known to be harmless.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..errors import InputError, quoted
from .document import TextLine

_GRADES = """
    absurd advanced basic beginner beginners brutal casual challenging deadly devilish diabolical
    difficult difficulty easier easiest easy evil expert extreme extremely fiendish gentle grade
    graded hard harder hardest impossible insane intermediate level master medium mild moderate
    nightmare novice rated rating simple super tough toughest tricky trivial ultra very warm up
    leicht mittel schwer facile moyen difficile
"""
_DATES = """
    daily weekly monthly morning evening day week weekend month year today tonight yesterday holiday
    christmas easter spring summer autumn fall winter monday tuesday wednesday thursday friday
    saturday sunday mon tue wed thu fri sat sun january february march april may june july august
    september october november december jan feb mar apr jun jul aug sep sept oct nov dec st nd rd th
"""
_SOURCES = """
    nikoli janko conceptis krazydad linked in linkedin tatham simon euler project wikipedia
    websudoku web nyt ny la new york los angeles washington post times guardian
    telegraph independent observer
    mirror mail express herald gazette metro usa zeit newspaper paper magazine book club school
    class course contest championship world online www com org net solitaire gp wpc wsc
"""
_PLAIN = """
    classic classical standard regular normal ordinary plain traditional original vanilla usual
    small smaller little mini tiny big large larger giant jumbo huge great good nice lovely fun
    favourite favorite famous first second third last next other another old one two three four five
    my our your his her their this that these those a an the some of for to on at is are was it as
    and or with i we here puzzle puzzles game games grid board problem instance example sample
    exercise task homework assignment practice test demo input data file set collection list sheet
    page part round no nr number id name title kind type size solver solve solved unsolved solution
    answer answers unique valid invalid empty blank minimal symmetric random generated typed draft
    copy final version v rules rule apply clue clues given givens variant variation top best
"""
_HARMLESS = frozenset(f"{_GRADES} {_DATES} {_SOURCES} {_PLAIN}".split())

#: Words that make a variant of any kind.
_VARIANTS = (
    r"regional|toroid\w*|torus|cylind\w+|wrap ?around|hex|hexagonal|triangular|liar|knapp daneben|"
    r"off by one|inverse|ura|gapp(ed|y)|cipher(ed)?|(extra|additional|special) (rule|constraint)s?"
)
_DENIAL = r"no|not|non|without|ohne|sans"
_CREDIT = re.compile(r"(?i)(\b(by|from|von|par|author|setter|source|copyright)\b|©|https?://).*")
_PHRASE_ENDS = re.compile(r"[,;:=()\[\]|\"!?\u2013\u2014]|\s-+\s|\.(?:\s|$)")
_NUMBER = "0"
_LONGEST_TITLE = 7  # words; a longer phrase is a sentence, in which any word may precede the name


def words_of(text: str) -> str:
    """Return a text's words in lower case, also those of `KillerSudoku`. The x of 9x9 is none."""
    return " ".join(word for word in _tokens(text) if word != _NUMBER)


def _tokens(text: str) -> list[str]:
    """Return the words, with `0` for a number, and for an owner as in "Anna's"."""
    text = re.sub(r"\d+\s*[xX\xd7]\s*\d+", " ", text)
    text = re.sub(r"\b[A-Z]\w+['\u2019]s\b(?! (?i:move))", " 0 ", text)
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()
    text = re.sub(r"(?<=[a-z]{3})\d(?=[a-z]{1,2}\b)", "", text)  # a digit within a name
    return [_NUMBER if x[0].isdigit() else x for x in re.findall(r"[^\W\d_]+|\d+", text)]


def name_pattern(name: str) -> str:
    """Return the pattern for a kind's name among `words_of` a title, however it is spaced."""
    return rf"\b{' ?'.join(re.sub('[^a-z]', '', name))}s?\b"


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that a text has, in its order. One within a longer one does not count."""
    words = words_of(_CREDIT.sub("", text))
    joined = words.replace(" ", "")
    likely = (name for name in names if re.sub("[^a-z]", "", name) in joined)
    matches = ((re.search(name_pattern(name), words), name) for name in likely)
    spans = sorted((match.start(), -match.end(), name) for match, name in matches if match)
    return [name for i, (_, end, name) in enumerate(spans) if all(end < x[1] for x in spans[:i])]


def variants_in(
    notes: Sequence[TextLine],
    names: Sequence[str],
    own: Mapping[str, str],
    lacking: str = "",
    is_strict: bool = True,
) -> dict[str, bool]:
    """Return which of a kind's variants the notes ask for, and which they deny.

    `names` are the kind's, the usual one first. `own` has a pattern for the words of each variant
    that it has, and `lacking` is one for those of others, which are refused. If the reading
    `is_strict`, so is any unknown word beside the kind's name.
    """
    found: dict[str, bool] = {}
    name = "|".join(map(name_pattern, sorted(names, key=len, reverse=True)))
    for line, phrase in _phrases(notes):
        rest, is_named = phrase, False
        for variant, pattern in own.items():
            if match := re.search(rf"\b(?:({_DENIAL}) )?(?:{pattern})\b", phrase):
                if found.setdefault(variant, not match[1]) == bool(match[1]):
                    raise InputError(f"the text both asks for {variant} and denies it", line)
                rest, is_named = rest.replace(match[0], "the"), True
        unknown = [x for x in re.sub(name, "", rest).split() if not _is_harmless(x)]
        foreign = re.search(rf"\b(?:{_VARIANTS}|{lacking or _VARIANTS})\b", re.sub(name, "", rest))
        if foreign:
            raise _unsupported(foreign[0], names[0], line)
        if is_strict and is_named and (unknown or re.search(rf"\b({_DENIAL}) (?!0)", rest)):
            cause = f"{quoted(phrase)} may change the rules, and is not understood"
            raise InputError(f"{cause}; keep just the variant's name, or use native JSON", line)
        if is_strict and unknown:
            for word in _qualifiers(rest, name):
                raise _unsupported(word, names[0], line)
    return found


def _phrases(notes: Sequence[TextLine]) -> Iterator[tuple[int, str]]:
    """Yield the parts of each line, without credits. "Diagonal: no" is given as "no diagonal"."""
    for line, text in notes:
        if re.match(r"(?i)\W*(author|by|source|url|copyright|setter)\b|#[ABSU](?![a-z])", text):
            continue
        text = re.sub(r"(?i)(\w+)\W*[:=]\W*(no|false|off|none)\b", r"no \1", text[:500])
        for part in _PHRASE_ENDS.split(re.sub(r"\S*(://|www\.)\S*", "", text)):
            if phrase := " ".join(_tokens(_CREDIT.sub("", part))):
                yield line, phrase


def _is_harmless(word: str) -> bool:
    return word == _NUMBER or word in _HARMLESS


def _qualifiers(phrase: str, name: str) -> Iterator[str]:
    """Yield the unknown words that stand with a kind's name, up to a number on either side."""
    match = re.search(name, phrase)
    if match and len(phrase.split()) <= _LONGEST_TITLE:
        before = phrase[: match.start()].rpartition(_NUMBER)[2]
        after = phrase[match.end() :].partition(_NUMBER)[0]
        before = re.split(r"\b(?:a|an|the|of|on|for|in|my|our|this)\b", before)[-1]
        after = re.split(r"\b(?:of|for|in|at|is|was|so|that|which)\b", after)[0]
        yield from (word for word in f"{before} {after}".split() if not _is_harmless(word))


def _unsupported(word: str, kind: str, line: int) -> InputError:
    cause = f"{quoted(word)} seems to name a variant of {kind}, which is not supported in a grid"
    return InputError(f"{cause}; if the usual rules hold, delete the word", line or None)
