"""Noticing prose that was meant to be a form, and would otherwise be held to less."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import takewhile

from clausewright.parse.syntax import SYNTAX

_WORD = re.compile(r"`[^`]*`|\w[\w'/.]*(?<!\.)|[:：;–—=]|(?<= )-(?= )")
_SEPARATORS = set(":：;-–—=")
_OPENINGS = {syntax.opening.lower(): name for name, syntax in SYNTAX.items() if name != "rule"} | {
    "action": "action",
    "reversible action": "action",
    "irreversible": "action",
    "reversible": "action",
    "irreversible tool": "action",
    "before calling": "before",
    "only allow": "allow",
    "only once": "at_most_once",
    "at most twice": "at_most_once",
    "escalation band": "escalation_rate",
    "do not decide": "does_not_decide",
    "doesn't decide": "does_not_decide",
    "if silent": "when_silent",
    "if superseded": "when_superseded",
    "refusal": "refuse",
    "open question": "open",
}
_TAKES_A_NAME = ("source", "action", "allow", "before", "limit", "check")
_DEFECTS = ("missing input", "upstream down", "empty lookup")
_IDLE_IN_A_DEFECT = {*_SEPARATORS, "tool", "from", "for", "in", "of", "on", "is"}
# Openings that no ordinary sentence starts with.
_UNMISTAKABLE = {
    "reversible action",
    *(form.opening.lower() for form in SYNTAX.values() if " " in form.opening),
}
# Later parts of a form, which give it away however it opens.
_TELLTALES = re.compile(
    r"(?P<refuse> redirect ?:|^refuse .*\. redirect )|(?P<open> interim ?:)"
    r"|(?P<action>^[\w -]{1,24} action `[^`]+`:)"
    r"|(?P<when_silent>^when [\w ]{1,24} silent:)|(?P<when_superseded>^when [\w ]{1,24} superseded:)",
    re.IGNORECASE,
)


def resembles(typed: str, meant: str) -> bool:
    """Whether it is the other but for a slip of the keys, or one in each word, or two in a long word."""
    if len(set(typed) ^ set(meant)) > 5:
        return False
    if _is_within(typed, meant, 1):
        return True
    words, others = typed.split(), meant.split()
    return len(words) == len(others) and all(
        _is_within(word, other, 2 if len(other) > 7 else 1) for word, other in zip(words, others, strict=True)
    )


def _is_within(typed: str, meant: str, slips: int) -> bool:
    """A slip drops, adds or changes a letter, or swaps two."""
    if typed == meant or not slips or abs(len(typed) - len(meant)) > slips:
        return typed == meant
    same = sum(takewhile(bool, map(str.__eq__, typed, meant)))
    typed, meant = typed[same:], meant[same:]
    mended = [
        (typed[1:], meant),
        (typed, meant[1:]),
        (typed[1:], meant[1:]),
        (typed[1::-1] + typed[2:], meant),
    ]
    return any(_is_within(*pair, slips - 1) for pair in mended)


@lru_cache(maxsize=4096)
def _openings_like(typed: str) -> list[str]:
    return [each for each in _OPENINGS if abs(len(each) - len(typed)) < 3 and resembles(typed, each)]


def intended_form(text: str) -> str | None:
    """The form that prose nearly has."""
    words = _WORD.findall(text[:160].lower())[:8]
    for count in (3, 2, 1):
        typed, after = " ".join(words[:count]), [*words[count:], "", "", ""]
        if typed not in _OPENINGS and not _has_marks_of_a_form(after):
            continue
        for opening in _openings_like(typed):
            if _goes_on_as(_OPENINGS[opening], after) or (typed == opening and opening in _UNMISTAKABLE):
                return _OPENINGS[opening]
    telltale = _TELLTALES.search(text) if ":" in text or "edirect" in text else None
    return telltale.lastgroup if telltale else None


def _has_marks_of_a_form(after: list[str]) -> bool:
    return (
        after[0] in _SEPARATORS
        or after[0].startswith("`")
        or after[0] in ("to", "when", "if")
        or after[1] in (":", "at", "only")
    )


def _goes_on_as(name: str, after: list[str]) -> bool:
    first, second, third = after[:3]
    if name == "escalate":
        return first in ("to", "when", "if", ":")
    if name == "citations":
        return first == ":" or (resembles(first, "required") or resembles(second, "required"))
    if name in ("schema", "precedence"):
        return any(word.startswith("`") for word in (first, second)) or "over" in after[1:3]
    if name not in _TAKES_A_NAME:
        return first in _SEPARATORS or first.startswith("`")
    if first.startswith("`") or (first in _SEPARATORS and second.startswith("`")):
        return True
    # The name has lost its backticks.
    if name == "source":
        return second == "at" and ("." in third or third.startswith("`"))
    if name == "allow":
        return second == "only" and third in ("when", "if")
    return second == ":"


def intended_defect(text: str, inputs: Container[str]) -> str | None:
    """The built defect that a failure nearly names. In plain words, a failure is the author's to stage."""
    if "`" not in text and "_" not in text and text.count(" ") > 3:
        return None
    words = [word for word in _WORD.findall(text[:160].lower()) if word not in _IDLE_IN_A_DEFECT]
    for count in (2, 1):
        after = words[count:]
        if after and (
            after[0].startswith("`") or (len(after) == 1 and ("_" in after[0] or after[0] in inputs))
        ):
            typed = " ".join(words[:count])
            return next((defect for defect in _DEFECTS if resembles(typed, defect)), None)
    return None
