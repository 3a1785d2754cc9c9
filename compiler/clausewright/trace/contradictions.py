"""Cases that no agent could pass, or that would pass without testing their clause."""

from collections.abc import Iterator

from clausewright.checks import (
    Calls,
    CallsOnceWithApproval,
    Check,
    DoesNotMention,
    Mentions,
    Names,
    OutcomeIs,
)
from clausewright.checks.text import mentions
from clausewright.clauses.escalation import NEAR_MISS
from clausewright.clauses.expectations import forbidden_tools
from clausewright.clauses.kinds import Kind
from clausewright.model.cases import Entry
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.document import Clause
from clausewright.model.forms import Source
from clausewright.trace.problems import CONTRADICTION


def contradictions(entry: Entry, clause: Clause, kind: Kind, checks: tuple[Check, ...]) -> list[Diagnostic]:
    return [
        CONTRADICTION.at(entry.origin.of("expect", key), message, fix, clause.id)
        for key, message, fix in _found(entry, clause, kind, checks)
    ]


def _found(
    entry: Entry, clause: Clause, kind: Kind, checks: tuple[Check, ...]
) -> Iterator[tuple[str, str, str]]:
    expect = entry.case.expect
    split = " If it is meant for another kind of this entry, give that kind its own." * (
        len(entry.case.kind) > 1
    )
    if expect.outcome:
        others = [c.outcome for c in kind.checks if isinstance(c, OutcomeIs) and c.outcome != expect.outcome]
        if others:
            message = f"a {kind.name} case of {clause.id} must {others[0]}, so it cannot {expect.outcome}"
            yield "outcome", message, f"Remove `outcome`.{split}"
        elif kind is NEAR_MISS and expect.outcome == "escalate":
            yield "outcome", "a near-miss never escalates", "Name another outcome, or change the kind."
    if expect.calls or expect.never_calls:
        needed = {call.tool for call in expect.calls}
        needed.update(c.tool for c in checks if isinstance(c, Calls | CallsOnceWithApproval))
        for tool in sorted(needed.intersection(forbidden_tools(checks))):
            message = f"this {kind.name} case of {clause.id} both needs and forbids a call of `{tool}`"
            yield "never_calls" if tool in expect.never_calls else "calls", message, f"Remove it here.{split}"
    for excluded in [check.text for check in checks if isinstance(check, DoesNotMention)]:
        for check in checks:
            wanted = (
                check.text if isinstance(check, Mentions) else check.who if isinstance(check, Names) else ""
            )
            if wanted and mentions(wanted, excluded):
                message = f'the reply must say "{wanted}", so it cannot leave out "{excluded}"'
                yield "not_mentions", message, "Exclude something that only a wrong reply holds."
    form = clause.form
    if (
        isinstance(form, Source)
        and expect.cites
        and not any(c.startswith(f"{form.name}#") for c in expect.cites)
    ):
        message = f"{clause.id} is about `{form.name}`, which this case does not cite"
        yield "cites", message, f"Expect a locator that starts with {form.name}#."
