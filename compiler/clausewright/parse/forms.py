"""Reading a clause's form."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from lark import UnexpectedInput

from clausewright.model import forms
from clausewright.model.inputs import InputType
from clausewright.parse.behaviours import read_behaviour, read_who
from clausewright.parse.conditions import read_condition, read_predicate
from clausewright.parse.grammars import expected, parser, terminal, unread
from clausewright.parse.mistakes import MistakeError, excerpt
from clausewright.parse.problems import MALFORMED_CLAUSE
from clausewright.parse.syntax import SYNTAX
from clausewright.parse.wording import rule_word

# What to call the part that is missing, by the first of these that could have come next.
_PARTS = {
    "_REDIRECT": "`Redirect:` and who can help instead, or `none`",
    "_INTERIM": "`Interim:` and what to do meanwhile",
    "_WHEN": "`when` and the trigger",
    "WHO": "a person or a team",
    "_ONLY_WHEN": "`only when` and the condition",
    "_AT": "`at` and the path",
    "_OVER": "`over` and the source that loses",
    "_CALL": "`: call` and the tool that comes first",
    "_COLON": "a colon and the condition",
    "_REQUIRED": "the word `required`",
    "BAND": "two percentages",
    "CODE": "a name in backticks",
    "SUBJECT": "its subject",
    "TEXT": "the rest of its sentence",
}

_ORDINARY_VERBS = ("allow", "before", "check", "limit")
_FOR_GOOD = re.compile(r"irreversibl|(not|n't|never) be (undone|reversed)")
_PER_IN_WORDS = re.compile(r"[^.]*\b(same|each)\b")


@cache
def _opening() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{terminal(name.upper()).pattern})" for name in SYNTAX))


def opens_form(text: str, start: int = 0) -> str | None:
    """The form whose opening words stand there."""
    found = _opening().match(text, start)
    return found.lastgroup if found else None


def read_form(text: str, inputs: dict[str, InputType]) -> tuple[str, forms.AnyForm]:
    """The form's name in the grammar, which is `prose` where it has none, and the form."""
    if text.count("`") % 2 and opens_form(text) not in (None, "rule"):
        fix = "Put a backtick on each side of every name and condition."
        raise MistakeError(MALFORMED_CLAUSE, "a backtick is never closed", fix, text[text.rfind("`") :])
    try:
        tree = parser("clause").parse(text, "clause")
    except UnexpectedInput as error:
        raise _named(error, text) from None
    return tree.data, _build(tree.data, tree.children, inputs)


def _build(name: str, children: list[Any], inputs: dict[str, InputType]) -> forms.AnyForm:
    opening, *parts = children
    if name in ("prose", "rule"):
        return forms.Rule()
    if name == "escalate":
        who = parts[0] and read_who(parts[0])
        return forms.Escalate(who, read_predicate(_words(parts[-1]), inputs))
    if getattr(parts[0], "type", "") == "NONE":
        return forms.Waived()
    names = [part[1:-1] for part in parts if getattr(part, "type", "") == "CODE"]
    match name:
        case "does_not_decide":
            _words(parts[0])
            return forms.DoesNotDecide()
        case "adjacent_job":
            _words(parts[0])
            return forms.AdjacentJob()
        case "source":
            return forms.Source(*names)
        case "precedence":
            return forms.Precedence(*names)
        case "when_silent":
            return forms.WhenSilent(read_behaviour(str(parts[0])))
        case "when_superseded":
            return forms.WhenSuperseded(read_behaviour(str(parts[0])))
        case "action":
            return _action(names[0], opening.lower(), (parts[1] or "").lower())
        case "allow":
            return forms.Allow(names[0], read_predicate(_words(parts[-1]), inputs))
        case "refuse":
            _words(parts[0])
            return forms.Refuse(read_who(parts[1]) if parts[1].type == "WHO" else None)
        case "required_fields":
            return _required_fields([field[1:-1] for field in parts[0].children])
        case "version_stamp":
            return forms.VersionStamp(names[0])
        case "citations":
            return forms.CitationsRequired()
        case "schema":
            return forms.Schema(names[0])
        case "before" | "at_most_once" if not parts[-2] and _PER_IN_WORDS.match(parts[-1] or ""):
            message = f"{excerpt(parts[-1])} names no argument, so the calls would not be matched up"
            raise MistakeError(
                MALFORMED_CLAUSE, message, f"Write it as in:  {SYNTAX[name].example}", parts[-1]
            )
        case "before":
            return forms.Before(*names)
        case "at_most_once":
            return forms.AtMostOnce(*names)
        case "limit":
            return forms.Limit(names[0], read_condition(names[1]))
        case "escalation_rate":
            return forms.EscalationRate(*map(Decimal, re.findall(r"[0-9.]+", parts[0])))
        case "open":
            return forms.Open(read_behaviour(str(parts[1])))
    return forms.NamedCheck(names[0])


def _action(tool: str, opening: str, remark: str) -> forms.Action:
    if opening == "action" and _FOR_GOOD.search(remark):
        message = "a bare `Action` is reversible and needs no approval, but this one says otherwise"
        raise MistakeError(
            MALFORMED_CLAUSE, message, "Start it with `Irreversible action` or `Reversible action`."
        )
    return forms.Action(tool, opening.startswith("irreversible"))


def _required_fields(names: list[str]) -> forms.RequiredFields:
    if joined := next((name for name in names if "," in name), None):
        fix = "Put each name in its own backticks."
        raise MistakeError(MALFORMED_CLAUSE, f"`{joined}` would be read as one field", fix, joined)
    return forms.RequiredFields(tuple(dict.fromkeys(names)))


def _words(prose: str) -> str:
    if not prose.strip(".,;:… "):
        raise MistakeError(MALFORMED_CLAUSE, "the clause is not finished", "Say what it applies to.")
    return str(prose)


def _named(error: UnexpectedInput, text: str) -> MistakeError:
    name = opens_form(text)
    if name is None:
        return MistakeError(MALFORMED_CLAUSE, "the clause has no text", "Write the rule after its number.")
    syntax, rest, wanted = SYNTAX[name], unread(error, text), expected(error)
    fix = f"Write it as in:  {syntax.example}"
    if name in _ORDINARY_VERBS and "`:" not in text:
        fix = f"Start a plain rule with `Rule:`, or else write it as in:  {syntax.example}"
    if wanted & {"REMARK", "FULL_STOP"}:
        message = f"`{syntax.opening}` cannot go on with {excerpt(rest)}, which would not be tested"
        return MistakeError(MALFORMED_CLAUSE, message, f"End the sentence before it. {fix}", rest)
    part = next((part for terminal_name, part in _PARTS.items() if terminal_name in wanted), "its text")
    if name == "limit" and "CODE" in wanted:
        part = "a tool and a condition, each in backticks"
    message = f"`{syntax.opening}` needs {part}" + (f", not {excerpt(rest)}" if rest.strip(".") else "")
    return MistakeError(MALFORMED_CLAUSE, message, fix, rest if rest.strip(".") else text)


@cache
def _opening_after(marks: str) -> re.Pattern[str]:
    return re.compile(rf"[{marks}] (?={_opening().pattern})")


def later_forms(text: str, *, after_a_label: bool = False) -> Iterator[tuple[str, str]]:
    """Each sentence after the first that reads as a form: its name, and the text from there on."""
    for found in _opening_after(".!?;|:–—-" if after_a_label else ".!?;|").finditer(text):
        rest = text[found.end() : found.end() + 2000]
        try:
            name = parser("clause").parse(rest, "clause").data
        except UnexpectedInput:
            continue
        # "Check `x`." is an ordinary sentence; the form has a colon.
        if name not in ("check", "action") or rest.split("`")[2].startswith(":"):
            yield name, rest


def states_rule(text: str) -> str | None:
    """The word by which text that gets no tests shows itself to be a rule, if it has one."""
    forms_in_it = (rest for _, rest in later_forms(f". {text}", after_a_label=True))
    return rule_word(text) or next(forms_in_it, "").partition(" ")[0].rstrip(":") or None
