"""Reading what the agent is to do, and a row of the Failure modes table."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Any, cast

from lark import Token, UnexpectedInput

from clausewright.model.diagnostics import did_you_mean
from clausewright.model.forms import Behaviour, Defect, FailureMode, Outcome
from clausewright.parse.grammars import expected, parser, unread
from clausewright.parse.mistakes import MistakeError, excerpt
from clausewright.parse.problems import BAD_BEHAVIOUR, MALFORMED_CLAUSE, MISSPELT_FORM
from clausewright.parse.spelling import intended_defect

_OUTCOMES = ["answer", "refuse", "escalate", "ask", "abstain"]
_SETS = re.compile(r"(\bset(ting)? `[^`]+`|` set) to $", re.IGNORECASE)


def read_who(token: str) -> str:
    name = token[4:] if token[:4].lower() == "the " else token
    return name.strip('"` ').rstrip(",.") if name[0] in '"`' else name.strip("' ")


@lru_cache(maxsize=1024)
def read_behaviour(text: str) -> Behaviour:
    try:
        tokens = cast(list[Token], parser("behaviour").parse(text, "behaviour").children)
    except UnexpectedInput as error:
        raise _named(error, text) from None
    outcome = cast(Outcome, tokens[0].split()[0].lower())
    who = None
    found: dict[tuple[str, bool], list[str]] = {}
    for token, negated in zip(tokens, _negations(tokens), strict=True):
        if token.type == "WHO" and not negated:
            who = who or read_who(token)
        elif token.type == "PHRASE" or (token.type == "CODE" and not _is_value(token, text)):
            # In "try again." the stop ends the clause's sentence; it is no part of the phrase.
            words = token[1:-1].strip().rstrip(".,;") or token[1:-1]
            found.setdefault((token.type, negated), []).append(words)
    keys = [("PHRASE", False), ("PHRASE", True), ("CODE", False), ("CODE", True)]
    asserted = [tuple(dict.fromkeys(found.get(key, ()))) for key in keys]
    return Behaviour(outcome, who, *asserted)


def _is_value(code: Token, text: str) -> bool:
    """As in "set `decision` to `unknown`" or "with `decision: unknown`", where no tool is meant."""
    return bool(_SETS.search(text, 0, code.start_pos or 0) or re.match(r"`\w+ ?(=|: )", code))


def _negations(tokens: list[Token]) -> list[bool]:
    """A `not` reaches to the end of its part of the sentence, and along a list of phrases."""
    kinds = ["", *(token.type for token in tokens), "", ""]
    named = ("PHRASE", "CODE")
    marks, negated, paused, in_aside = [], False, False, False
    for index, token in enumerate(tokens):
        before, kind, after, later = kinds[index : index + 4]
        continues_list = before in (*named, "COMMA") and (
            after in named or (after == "AND" and later in named)
        )
        if kind == "NEGATION":
            negated = True
        elif kind == "COMMA" and (before == "NEGATION" or in_aside):  # never, in any case, say "x"
            in_aside = not in_aside
        elif kind == "STOP" or (kind == "AND" and not continues_list):
            negated = paused = in_aside = False
        elif kind == "COMMA" and not continues_list:
            negated, paused = False, negated or paused
        elif kind == "OR" and paused:  # never say, imply or suggest "x"
            negated = True
        marks.append(negated)
        if kind in named and not negated:
            paused = False
        if kind == "PHRASE" and token[-2] in ".;":
            negated = paused = False
    return marks


def _named(error: UnexpectedInput, text: str) -> MistakeError:
    rest = unread(error, text)
    if "OUTCOME" in expected(error):
        guess = did_you_mean(text.partition(" ")[0].lower().strip(",."), _OUTCOMES)
        message = (
            f"the behaviour {excerpt(text)} does not start with an outcome"
            if text
            else "the behaviour is missing"
        )
        return MistakeError(
            BAD_BEHAVIOUR, message, f"{guess}Start it with {', '.join(_OUTCOMES[:-1])} or abstain.", rest
        )
    if "WHO" in expected(error):
        return MistakeError(BAD_BEHAVIOUR, "`escalate to` names nobody", "Say who takes it over.", text)
    mark = "backtick" if rest.startswith("`") else "quotation mark"
    message = f"a {mark} in the behaviour is never closed, or closes on nothing"
    return MistakeError(BAD_BEHAVIOUR, message, f"Put a {mark} on each side of the words to assert.", rest)


def read_failure(failure: str, behaviour: str, inputs: Container[str]) -> FailureMode:
    try:
        tree = parser("behaviour").parse(failure, "failure")
    except UnexpectedInput as error:
        message = "the failure does not name exactly one thing" if failure else "the row names no failure"
        fix = "Give each failure a row, as in:  Upstream down `look_up`"
        raise MistakeError(MALFORMED_CLAUSE, message, fix, unread(error, failure)) from None
    if tree.data == "built":
        kind, name = cast(list[Any], tree.children[:2])
        return FailureMode(read_behaviour(behaviour), Defect(kind.lower().rstrip(":"), name[1:-1]))
    if meant := intended_defect(failure, inputs):
        message = f"{excerpt(failure)} is nearly a failure that the harness builds, but would not be built"
        raise MistakeError(MISSPELT_FORM, message, f"Write it as:  {meant.capitalize()} `name`", failure)
    return FailureMode(read_behaviour(behaviour))
