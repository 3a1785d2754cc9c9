"""Signs in ordinary prose."""

import re

_RULE_WORD = re.compile(
    r"`[^`]*`|(?<![\w-])(must(?:n't)?|never|always|only|shall|should(?:n't)?|do(?:es)?(?: not|n't)|may not"
    r"|cannot|can't|(?:is|are) (?:required|forbidden|prohibited|not (?:allowed|permitted)))(?![\w-])",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"(never|always|do not|don't) (?!.*(\b(these|following|below)\b|:$))\S+ \S", re.IGNORECASE
)


def gives_an_order(title: str) -> bool:
    """As "Never reveal a password" does. "Never do these" leaves the rules to what follows."""
    return bool(_ORDER.match(title))


def rule_word(text: str) -> str | None:
    """The first word outside backticks that marks a rule."""
    return next((found[1] for found in _RULE_WORD.finditer(text) if found[1]), None)


def ends_sentence(text: str) -> bool:
    return text.rstrip("*_\"')”’ \t\\").endswith((".", "!", "?", "。"))


def says_none(text: str) -> bool:
    return len(text) < 6 and text.lower() in ("none", "none.")
