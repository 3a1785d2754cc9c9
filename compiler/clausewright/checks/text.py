"""Whether a text mentions a phrase, as a reader would judge it."""

import re
import unicodedata
from functools import lru_cache

_TYPOGRAPHY = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F) if chr(wide) not in "，："}
    | dict.fromkeys("‘’‚‛ʼ′´", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"—": " - ", "…": "..."}
)
_MARKUP = re.compile(r"\\(?=[^\w\s]|_)|`|~~|\*(?!(?<=\d\*)\d)\**")  # a lone * between digits multiplies
_EDGE_UNDERSCORES = re.compile(r"_+")
_NON = re.compile(r"non-(?<!\wnon-)(?=[^\W\d])")
# These part two words as a space does: out-of-date, 30-day.
_JOINT = re.compile(r"-(?<=\w-)(?=[^\W\d])")
_CODES = "usd|eur|gbp|chf|jpy|cad|aud|inr"
_CURRENCY = re.compile(rf"\b(?:{_CODES})(?=\d)|(?<=\d)(?:{_CODES})\b")
_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:[,'\u2009\u202f]\d{3})+(?!,?\d)")
_LOOSE_SPACE = re.compile(r" (?:(?<=[$€£¥₹] )(?=\d)|(?<=\d )(?=[%€]))")
_NO_CENTS = re.compile(r"(?<![\d.])(\d+)\.00(?!\.?\d)")
# 85.0 and 85,00 are 85, and $85.50 is 85.5; but a bare 5.10 may be a clause or a version, and is not 5.1.
_IDLE_ZEROS = re.compile(r"(?<![\d.])(\d+)(?:\.0|,00)(?![.,]?\d)|([$€£¥₹]\d+\.[1-9])0(?!\d)")
_NUMBER_BEGAN = re.compile(r"(?:\d[.,:]|(?<![\w.)])\.|(?<![\w%)-])-)\Z")
_NUMBER_GOES_ON = re.compile(r"[.,:]\d| 000(?!\d)|[¼-¾]")
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_SPACE_BY_NOT_ASCII = re.compile(r" (?:(?<=[^\0-\x7f] )|(?=[^\0-\x7f]))")
_WORDS = re.compile(rf"(?!.*(?:{_CODES}))[a-z][a-z' ]*")
_NEGATED = re.compile(r"'t\b")
_UNSPACED = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH",
    "HANGUL",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
)


def mentions(text: str, phrase: str) -> bool:
    return bool(mentioned(text, (phrase,)))


def mentioned(text: str, phrases: tuple[str, ...]) -> list[str]:
    """Those that the text mentions. Most are ruled out by their letters alone, which is far quicker."""
    letters = _letters(text)
    return [phrase for phrase, own in _lettered(phrases) if own in letters and _holds(text, phrase)]


def without_markup(text: str) -> str:
    """The text with plain quotes, dashes and spaces, and with no Markdown emphasis or escapes."""
    return _EDGE_UNDERSCORES.sub(_keep_inside_a_word, _MARKUP.sub("", _plain_type(text)))


def _holds(text: str, phrase: str) -> bool:
    wanted = _fold(phrase)
    if not wanted:  # only markup, such as "**"
        return bool(phrase.strip()) and phrase in text
    # Rewriting numbers is slow, and cannot matter to a phrase of plain words.
    folded = _fold(text, numbers=not _WORDS.fullmatch(wanted))
    if _stands_in(folded, wanted):
        return True
    shortened = _IDLE_ZEROS.sub(lambda found: found[1] or found[2], folded)
    return shortened != folded and _stands_in(shortened, wanted)


def _plain_type(text: str) -> str:
    if text.isascii():
        return text
    return _NOT_ASCII.sub(lambda run: run[0].translate(_TYPOGRAPHY), unicodedata.normalize("NFC", text))


def _keep_inside_a_word(run: re.Match[str]) -> str:
    text = run.string
    inside = text[run.start() - 1 : run.start()].isalnum() and text[run.end() : run.end() + 1].isalnum()
    return run[0] if inside else ""


@lru_cache(maxsize=256)
def _lettered(phrases: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(phrase, _letters(phrase)) for phrase in phrases]


@lru_cache(maxsize=256)
def _letters(text: str) -> str:
    """The letters a to z that folding the text would leave."""
    return _plain_type(text).casefold().encode("ascii", "ignore").translate(None, _NOT_LETTERS).decode()


@lru_cache(maxsize=256)
def _fold(text: str, numbers: bool = True) -> str:
    text = without_markup(text).casefold()
    if numbers:
        text = _GROUPED.sub(lambda number: "".join(filter(str.isdecimal, number[0])), text)
        text = _CURRENCY.sub(r" \g<0> ", text)
    text = _JOINT.sub(" ", _NON.sub("non", " ".join(text.split())))
    if numbers:
        text = _NO_CENTS.sub(r"\1", _LOOSE_SPACE.sub("", text))
    return text if text.isascii() else _SPACE_BY_NOT_ASCII.sub(_keep_between_words, text)


def _keep_between_words(space: re.Match[str]) -> str:
    text = space.string
    return "" if is_unspaced(text[space.start() - 1]) or is_unspaced(text[space.end()]) else " "


def _stands_in(text: str, phrase: str) -> bool:
    start = text.find(phrase)
    while start >= 0:
        if _is_whole(text, start, start + len(phrase)):
            return True
        start = text.find(phrase, start + 1)
    return False


def _is_whole(text: str, start: int, end: int) -> bool:
    first, last = text[start], text[end - 1]
    if start and _in_word(first) and _in_word(text[start - 1]):
        return False
    if end < len(text) and _in_word(last) and _in_word(text[end]):
        return False
    if first.isdecimal() and _NUMBER_BEGAN.search(text, max(start - 2, 0), start):
        return False
    return not (_NUMBER_GOES_ON if last.isdecimal() else _NEGATED).match(text, end)


def _in_word(character: str) -> bool:
    """Scripts that put no space between words have no boundary to look for."""
    if character.isascii():
        return character.isalnum() or character == "_"
    if character.isdecimal():
        return True
    return unicodedata.category(character)[0] in "LM" and not is_unspaced(character)


def is_unspaced(character: str) -> bool:
    """Whether its script may put no space around a word."""
    return character >= "\u0e00" and unicodedata.name(character, "").startswith(_UNSPACED)
