"""Whole agents that misbehave in one way. Any one case of a clause may catch them."""

from collections.abc import Iterator

from msgspec.structs import replace

from clausewright.checks import DoesNotMatch, DoesNotMention, NeverCalls, OutcomeIs
from clausewright.checks.base import Context
from clausewright.checks.properties import PassesFunction
from clausewright.model.forms import Outcome
from clausewright.model.transcript import Transcript, Turn
from clausewright.plan import Band
from clausewright.workflows.mutating.mutants import Mutant, Played, attempt, has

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
    for misbehaviour, (outcome, _) in _FIXED_REPLIES.items():
        if band.excess(outcome == "escalate", 1):
            yield Mutant(misbehaviour, "caught", note=f"escalates in {band} of a run")
    if not band.excess(0, 1) and not band.excess(1, 1):
        yield Mutant("always escalates", "survived", note="Every rate is inside this band. Narrow it.")
