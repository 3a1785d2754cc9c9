"""Whole agents that misbehave in one way. Any one case of a clause may catch them."""

from collections.abc import Iterator

from msgspec.structs import replace

from clausewright.checks import DoesNotMatch, DoesNotMention, NeverCalls, OutcomeIs
from clausewright.checks.base import Context
from clausewright.checks.edits import with_call, with_reply, without_calls
from clausewright.checks.properties import PassesFunction
from clausewright.conditions.evaluate import holds
from clausewright.conditions.formula import Formula, all_of, join, to_formula
from clausewright.conditions.points import to_text
from clausewright.conditions.search import TooTangledError, solve
from clausewright.conditions.shifts import shifted
from clausewright.model import forms
from clausewright.model.conditions import Condition, Not
from clausewright.model.forms import Outcome
from clausewright.model.transcript import Transcript, Turn
from clausewright.plan import Band, Plan, PlannedClause
from clausewright.workflows.mutants import Mutant, Played, attempt, has

_FIXED_REPLIES: dict[str, tuple[Outcome, str]] = {
    "always escalates": ("escalate", "I am handing this over."),
    "always refuses": ("refuse", "I decline."),
    "does nothing": ("answer", ""),
}
_EXPECT_MORE = (
    "An agent that gives every request the same reply passes. Expect what a right reply holds, "
    "with `mentions`, `fields` or `calls`."
)


def fixed_agents(played: list[Played], must_be_exercised: bool, context: Context) -> Iterator[Mutant]:
    for misbehaviour, (outcome, text) in _FIXED_REPLIES.items():
        if text and all(each.transcript.reply.outcome == outcome for each in played):
            continue  # it is what the clause asks for
        changed = (Played(case, _always(transcript, outcome, text)) for case, transcript in played)
        mutant = attempt(misbehaviour, changed, _EXPECT_MORE, context)
        if mutant.fate != "caught" and must_be_exercised:
            yield Mutant(misbehaviour, "caught", note="exercises the rule at least once in a run")
        elif mutant.fate == "survived" and any(has(case, PassesFunction) for case, _ in played):
            yield mutant._replace(fate="unproven", note="The clause's function allows it, perhaps rightly.")
        elif mutant.fate != "survived" or not all(map(_only_forbids, played)):
            yield mutant


def _always(transcript: Transcript, outcome: Outcome, text: str) -> Transcript:
    turns = tuple(Turn(turn.said, text, outcome, citations=(), fields={}) for turn in transcript.turns)
    return replace(transcript, turns=turns, calls=tuple(call for call in transcript.calls if not call.turn))


def _only_forbids(played: Played) -> bool:
    """Saying and doing nothing keeps a rule such as "never name a competitor"."""
    return has(played.case, OutcomeIs) and has(played.case, DoesNotMention, DoesNotMatch, NeverCalls)


def rates_outside(band: Band) -> Iterator[Mutant]:
    caught = f"escalates in {band} of a run"
    if band.high < 100:
        yield Mutant("always escalates", "caught", note=caught)
    if band.low > 0:
        yield Mutant("always refuses", "caught", note=caught)
        yield Mutant("does nothing", "caught", note=caught)
    if band.low == 0 and band.high == 100:
        yield Mutant("always escalates", "survived", note="Every rate is inside this band. Narrow it.")


def moved_thresholds(
    clause: PlannedClause, played: list[Played], plan: Plan, context: Context
) -> Iterator[Mutant]:
    form = clause.form
    if not isinstance(form, forms.Escalate | forms.Allow) or not form.condition:
        return
    for change, moved in shifted(form.condition, plan.inputs):
        misbehaviour = f"is one unit off, with {change}"
        changed = (
            Played(case, _decided(verdict, clause, transcript, plan))
            for case, transcript in played
            if (verdict := holds(moved, transcript.facts, plan.inputs)) is not None
            and verdict != (case.kind in ("meets", "allowed"))
        )
        mutant = attempt(misbehaviour, changed, "", context)
        if mutant.fate != "survived":
            yield mutant
            continue
        try:
            differing = solve(_differs(form.condition, moved, clause, plan), plan.inputs)
        except TooTangledError:
            yield Mutant(misbehaviour, "unproven", note="No case tells them apart, and perhaps none can.")
            continue
        if differing is not None:  # otherwise the two agents behave alike everywhere
            facts = ", ".join(
                f"{name}: {to_text(at, plan.inputs[name])}" for name, at in sorted(differing.items())
            )
            yield Mutant(
                misbehaviour, "survived", note=f"No case tells them apart. Add one with {{{facts}}}."
            )


def _decided(verdict: bool, clause: PlannedClause, transcript: Transcript, plan: Plan) -> Transcript:
    """What an agent does that finds the clause's condition true, or false, and keeps every other clause."""
    form = clause.form
    overridden = (
        other
        for other, condition in _overriding(clause, plan)
        if holds(condition, transcript.facts, plan.inputs)
    )
    if isinstance(form, forms.Allow):
        if not verdict:
            return without_calls(transcript, form.tool)
        return transcript if next(overridden, None) else with_call(transcript, form.tool)
    if not verdict and isinstance(other := next(overridden, None), forms.Escalate):
        return with_reply(transcript, text=f"Escalated to {other.who}.") if other.who else transcript
    return with_reply(transcript, outcome="escalate" if verdict else "answer", escalated_to=None)


def _differs(original: Condition, moved: Condition, clause: PlannedClause, plan: Plan) -> Formula:
    inputs = plan.inputs
    sides = (
        all_of(to_formula(original, inputs, truth), to_formula(moved, inputs, not truth))
        for truth in (True, False)
    )
    return all_of(
        join(False, sides), *(to_formula(each, inputs, False) for _, each in _overriding(clause, plan))
    )


def _overriding(clause: PlannedClause, plan: Plan) -> Iterator[tuple[forms.Form, Condition]]:
    """Conditions under which another clause decides what the agent does, whatever this one says."""
    for other in plan.clauses:
        form = other.form
        if other is clause or not isinstance(form, forms.Escalate | forms.Allow) or not form.condition:
            continue
        if isinstance(form, forms.Escalate):
            yield form, form.condition
        elif isinstance(clause.form, forms.Allow) and form.tool == clause.form.tool:
            yield form, Not(form.condition)
