"""A text that a regular expression matches, read off the parse tree that `re` itself makes."""

import re
import string
from importlib import import_module
from typing import Any

_CANDIDATES = (
    string.ascii_lowercase + string.digits + " " + string.ascii_uppercase + string.punctuation + "\né"
)
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_CHOICES = 4


def example_of(pattern: str) -> str | None:
    """None where none is found. Every answer has been tried against the pattern."""
    tree = import_module("re._parser").parse(pattern)
    texts = (_Writer(choice).write(tree) for choice in range(_CHOICES))
    padded = (form for text in texts for form in (text, f"a{text}", f"{text}a", f"a{text}a", f"{text}."))
    return next((text for text in padded if re.search(pattern, text)), None)


class _Writer:
    """`choice` picks among alternatives, so that a second try can get past a look-around."""

    def __init__(self, choice: int) -> None:
        self.choice = choice
        self.groups: dict[int, str] = {}

    def write(self, tree: Any) -> str:
        return "".join(self._node(operation.name, value) for operation, value in tree)

    def _node(self, operation: str, value: Any) -> str:
        match operation:
            case "LITERAL":
                return chr(value)
            case "ANY":
                return " a"[self.choice % 2]
            case "NOT_LITERAL":
                return "b" if chr(value) in "aA" else "a"
            case "IN":
                return self._pick(_members(value) or [""])
            case "BRANCH":
                return self.write(value[1][self.choice % len(value[1])])
            case "SUBPATTERN":
                return (
                    self.groups.setdefault(value[0], self.write(value[3]))
                    if value[0]
                    else self.write(value[3])
                )
            case "ATOMIC_GROUP":
                return self.write(value)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, item = value
                return self.write(item) * max(least, min(most, (self.choice + 1) % 2))
            case "GROUPREF":
                return self.groups.get(value, "")
            case "ASSERT":
                return self.write(value[1])
        return ""

    def _pick(self, options: list[str]) -> str:
        return options[self.choice % len(options)]


def _members(items: list[tuple[Any, Any]]) -> list[str]:
    members: list[str] = []
    for operation, value in items:
        if operation.name == "LITERAL":
            members.append(chr(value))
        elif operation.name == "RANGE":
            members += [chr(value[0]), *(c for c in _CANDIDATES if value[0] < ord(c) <= value[1])]
        elif operation.name == "CATEGORY":
            shorthand = _CATEGORIES[value.name.rpartition("_")[2]]
            members += re.findall(shorthand.upper() if "_NOT_" in value.name else shorthand, _CANDIDATES)
    return [c for c in _CANDIDATES if c not in members] if items[0][0].name == "NEGATE" else members
