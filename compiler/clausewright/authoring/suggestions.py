"""Which plain rules read like escalations, refusals or actions. These are guesses, shown to the author."""

import re
from typing import NamedTuple

from clausewright.model.document import Clause
from clausewright.model.forms import Rule


class Suggestion(NamedTuple):
    looks_like: str
    forms: tuple[str, ...]
    signs: re.Pattern[str]


_DEEDS = (
    "cancel(?:led)?|refund(?:ed)?|pay|charge|delete|merg(?:e|ing)|publish|book|modify|modified|exchanged?"
    "|returned|revoke|offer|enable|update|approve"
)
_SUGGESTIONS = (
    Suggestion(
        "escalations",
        ("Escalate to WHO when …",),
        re.compile(
            r"(?<!de-)\bescalate (?:to|when|immediately|if)\b(?! escalate)"
            r"|\btransfer(?:ring)?\b[^.]{0,30}\bto\b"
            r"|\btransfer is needed|\bhand(?:s|ed)? (?:\w+ )?(?:off|over)\b|\bto: [^.]{0,80}\bwhen:"
        ),
    ),
    Suggestion(
        "refusals",
        ("Refuse: … Redirect: WHO", "Does not decide: …"),
        re.compile(
            r"\b(?:refuse|deny|decline|reject|never|prohibited|forbidden|must not|should not|may not"
            r"|not (?:allowed|permitted|accepted|authori[sz]ed))\b|(?:^|\. )do not\b|\bdoes not:"
            r"|\bcannot (?:be modified|add|modify|assist|help)"
        ),
    ),
    Suggestion(
        "actions",
        ("Irreversible action `tool`: …", "Allow `tool` only when …", "At most once: `tool`"),
        re.compile(
            r"\b(?:confirmation|irreversibl[ey]|called once|approv(?:e|al) (?:required|before))\b"
            rf"|\b(?:can|may|must|will|should)(?: only| always)?(?: be)? (?:{_DEEDS})\b|, (?:{_DEEDS}) it\b"
        ),
    ),
)


def suggest(clauses: list[Clause]) -> dict[Suggestion, list[Clause]]:
    """A clause may look like several. The heading just above it counts, as in "Escalate when:"."""
    found: dict[Suggestion, list[Clause]] = {suggestion: [] for suggestion in _SUGGESTIONS}
    for clause in clauses:
        lead_in = [text for text in clause.context[-1:] if text.endswith(":")]
        words = ". ".join([*lead_in, clause.text.removeprefix("Rule: ")]).lower()
        for suggestion in _SUGGESTIONS:
            if isinstance(clause.form, Rule) and suggestion.signs.search(words):
                found[suggestion].append(clause)
    return {suggestion: alike for suggestion, alike in found.items() if alike}
