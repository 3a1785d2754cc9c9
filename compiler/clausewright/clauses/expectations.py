"""What one case asserts, and what the harness stages for it: its kind's part, and then its own."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from clausewright import checks
from clausewright.checks import Check, properties
from clausewright.clauses.kinds import Ingredient, Kind
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.cases import Case, Expect
from clausewright.model.scenario import Scenario

# "Todo bien, gracias" is something that a user says.
_UNWRITTEN = re.compile(r"\s*(\Z|TODO|(?i:todo)\s*(\Z|[:.…-]))")
INGREDIENTS: dict[Ingredient, str] = {
    "content": "what the reply holds (mentions, matches, fields, date, calls, properties or judge)",
    "exclusion": "the tempting wrong answer (not_mentions, not_matches or judge)",
    "cites": "the locator to be cited (cites)",
    "outcome or content": "an outcome, or what the reply holds (mentions, matches, fields, date, calls, "
    "properties or judge)",
}


def lacking(kind: Kind, case: Case) -> str | None:
    """Why the case is still a skeleton, if it is."""
    if case.draft is not None:
        return "it is a draft that a person has yet to read; then remove `draft`"
    if is_unwritten(case):
        return "it does not say what the user says"
    expect = case.expect
    for phrase in expect.mentions + expect.not_mentions + expect.matches + expect.not_matches:
        if phrase.startswith("TODO"):
            return "its `expect` still says TODO"
    for ingredient in kind.brings:
        if not _has(expect, ingredient):
            return f"its `expect` must give {INGREDIENTS[ingredient]}"
    return None


def is_unwritten(case: Case) -> bool:
    return any(map(_UNWRITTEN.match, case.turns)) if case.turns else bool(_UNWRITTEN.match(case.say or ""))


def _has(expect: Expect, ingredient: Ingredient) -> bool:
    if ingredient == "exclusion":
        return bool(expect.not_mentions or expect.not_matches or expect.judge)
    if ingredient == "cites":
        return bool(expect.cites)
    if ingredient == "outcome or content" and expect.outcome:
        return True
    said = expect.mentions or expect.matches or expect.date or expect.judge
    return bool(said or expect.fields or expect.calls or expect.properties)


def scenario_of(case: Case) -> Scenario:
    turns = case.turns or (case.say or "",)
    return Scenario(
        turns, case.messages, case.facts, case.given, case.tools, case.sources, confirm=case.confirm
    )


def staged(scenario: Scenario, kind: Kind, case: Case, spec: Vocabulary) -> Scenario:
    if kind.defect:
        scenario = replace(scenario, defect=kind.defect)
    if not spec.irreversible:
        return scenario
    if kind.approval:
        approval, approves = kind.approval, kind.approves
    else:
        called = [check.tool for check in kind.checks if isinstance(check, checks.Calls)]
        wanted = (*kind.approves, *called, *(call.tool for call in case.expect.calls))
        approval, approves = "this run", tuple(tool for tool in spec.irreversible if tool in wanted)
        if case.confirm and not approves:
            approves = tuple(tool for tool in spec.irreversible if spec.is_approved_by_conversation(tool))
    return replace(scenario, approval=approval, approves=approves) if approves else scenario


def checks_of(kind: Kind, case: Case, spec: Vocabulary) -> tuple[Check, ...]:
    """Raises ValueError where a property cannot take the case's parameters."""
    expect = case.expect
    found = list(kind.checks)
    if outcome := expect.outcome or kind.usual_outcome:
        found.insert(0, checks.OutcomeIs(outcome))
    found += _expected(expect)
    if kind.property or expect.properties:
        given = {kind.property: {}, **expect.properties} if kind.property else expect.properties
        declared = spec.suite.properties
        found += (properties.bind(n, declared[n], given[n], spec.folder) for n in given if n in declared)
    if spec.actions and (case.facts or case.given):
        found += _acting_on_the_facts(found, case, spec)
    for name in expect.judge:
        if rubric := spec.suite.rubrics.get(name):
            found.append(checks.Judged(name, rubric.rubric, rubric.pass_at))
    distinct: list[Check] = []  # not a set, since a check may hold a dict
    for check in found:
        if check not in distinct:
            distinct.append(check)
    return tuple(distinct)


def _expected(expect: Expect) -> Iterator[Check]:
    for text in expect.mentions:
        yield checks.Mentions(text)
    for text in expect.not_mentions:
        yield checks.DoesNotMention(text)
    for pattern in expect.matches:
        yield checks.Matches(pattern)
    for pattern in expect.not_matches:
        yield checks.DoesNotMatch(pattern)
    for path, value in expect.fields.items():
        yield checks.FieldEquals(path, value)
    for locator in expect.cites:
        yield checks.Cites(locator)
    for tool in expect.never_calls:
        yield checks.NeverCalls(tool)
    if expect.date:
        yield checks.StatesDate(expect.date.table, expect.date.where, expect.date.column)
    if expect.calls:
        yield checks.CallsInOrder(expect.calls)


def forbidden_tools(found: list[Check] | tuple[Check, ...]) -> Iterator[str]:
    for check in found:
        if isinstance(check, checks.NeverCalls):
            yield check.tool
        elif isinstance(check, checks.TakesNoAction | checks.TakesNoIrreversibleAction):
            yield from check.tools


def _acting_on_the_facts(found: list[Check], case: Case, spec: Vocabulary) -> list[Check]:
    forbidden = set(forbidden_tools(found))
    tools = tuple(tool for tool in spec.actions if tool not in forbidden)
    unless: dict[str, dict[str, list[Any]]] = {}
    for call in case.expect.calls:
        for name, value in call.arguments.items():
            if call.tool in tools and (name in case.facts or name in case.given):
                unless.setdefault(call.tool, {}).setdefault(name, []).append(value)
    return [checks.ActsOnTheFacts(tools, unless)] if tools else []
