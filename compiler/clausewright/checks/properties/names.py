"""Names, compared as people mean them."""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Any

from clausewright.checks.properties.output import BrokenOutputError, Found, find
from clausewright.checks.text import is_unspaced
from clausewright.checks.wording import show_value


class _WordParts(dict[int, str]):
    """For str.translate: punctuation and ornaments part words, and invisible characters count for nothing."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        is_gap = (category[0] == "P" and character != "#") or character in "|`®©●■▪"
        self[code] = " " if is_gap else "" if category == "Cf" else character
        return self[code]


_WORD_PARTS = _WordParts()


def _words_of(text: str) -> str:
    """Without case or punctuation, but with the marks that tell C from C++ and C#."""
    letters = unicodedata.normalize("NFKC", text.replace("™", " ")).casefold()
    return " ".join(letters.translate(_WORD_PARTS).split())


def searchable(text: str) -> str:
    """Its words, with a space at each place where a name could start or end.

    In a script such as Chinese or Thai, that is beside every letter.
    """
    words = _words_of(text)
    if not words.isascii():
        spaced = (f" {this}" if _may_part(last, this) else this for last, this in pairwise(f" {words}"))
        words = " ".join("".join(spaced).split())
    return f" {words} "


def _may_part(first: str, second: str) -> bool:
    """A vowel sign or a tone mark belongs to the letter before it."""
    return (is_unspaced(first) or is_unspaced(second)) and not unicodedata.category(second).startswith("M")


@lru_cache(maxsize=4096)
def normalise(name: str) -> str:
    """A last minus is part of a name: the grade AA- is not AA."""
    words = _words_of(name)
    return f"{words}-" if words and name.rstrip().endswith(("-", "–")) else words


class Spellings:
    """Each declared variant stands for its name."""

    def __init__(self, variants: dict[str, tuple[str, ...]]) -> None:
        groups = ([normalise(each) for each in (name, *others)] for name, others in variants.items())
        self._groups = {spelling: group for group in groups for spelling in group}

    def of(self, name: str) -> list[str]:
        """Every normalised spelling of a name."""
        normal = normalise(name)
        return self._groups.get(normal, [normal])

    def fold(self, name: str) -> str:
        return self.of(name)[0]


def names_in(output: Any, fields: tuple[str, ...]) -> list[Found]:
    names = []
    for path in fields:
        for found in find(output, path, optional=True):
            if isinstance(found.value, str):
                names.append(found)
            elif found.value is not None:
                raise BrokenOutputError(f"gave {show_value(found.value)} in `{path}`, not a name")
    return names
