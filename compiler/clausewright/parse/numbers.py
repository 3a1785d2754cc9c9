"""Clause numbers, which are text: 5.10 is not 5.1."""

from string import ascii_lowercase

from clausewright.parse.grammars import terminal
from clausewright.parse.inline import plain, without_links


def bare(label: str) -> str:
    """`§ 5.2.` as `5.2`."""
    return label.lower().removeprefix("section").strip("§ .):-–—")


def split_number(text: str) -> tuple[str, str]:
    """The clause number that plain text starts with, if any, and the rest."""
    if text[:1] == "[":  # the number may be a link
        first, _, rest = text.partition(" ")
        label = terminal("NUMBER").fullmatch(without_links(first))
        return (bare(label[0]), rest) if label else ("", text)
    found = terminal("NUMBER").match(text)
    return (bare(found[0]), text[found.end() :].lstrip()) if found else ("", text)


def line_number(line: str) -> tuple[str, str]:
    """The same for one line of Markdown, where emphasis may open before the number and close later."""
    line = line.lstrip("*_ \t")
    if not (line[:1].isdigit() or line[:1] in "§<[\u200b\ufeff"):
        return "", line
    return split_number(plain(line.replace("*", "").replace("_", "")))


def follows(number: str, previous: str) -> bool:
    """Whether it is a next number at any depth: after 5.2 come 5.3, 5.2.1 and 5.2a."""
    stem = previous.rstrip(ascii_lowercase)
    letter = chr(ord(previous[-1]) + 1) if stem != previous else "a"
    parts = stem.split(".")
    siblings = (".".join([*parts[:depth], str(int(parts[depth]) + 1)]) for depth in range(1, len(parts)))
    return number in (f"{stem}.1", stem + letter, *siblings)


def section_of(number: str) -> str:
    return number.partition(".")[0]
