"""Telling a reply's outcome, and recording what told it."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from clausewright.adapters.messages import NO_RESULT
from clausewright.checks.text import mentioned
from clausewright.model.forms import Outcome
from clausewright.model.suite import Suite
from clausewright.model.transcript import Call, Transcript, Turn


def tell_outcomes(
    transcript: Transcript, suite: Suite, ask: Callable[[Turn], Outcome | None] | None = None
) -> Transcript:
    """From the escalation tool, the reply itself, a declared phrase or `ask`, in that order; else None."""
    if not (suite.escalation or suite.outcomes or ask):
        return transcript
    handed_over = escalated_turns(transcript.calls, suite)
    turns = (
        _tell(turn, number in handed_over, suite, ask) for number, turn in enumerate(transcript.turns, 1)
    )
    return replace(transcript, turns=tuple(turns))


def escalated_turns(calls: Iterable[Call], suite: Suite) -> set[int]:
    """A call that failed reached nobody. One with no result counts, since records often end on it."""
    tool = suite.escalation and suite.escalation.tool
    return {call.turn for call in calls if call.tool == tool and call.error in (None, NO_RESULT)}


def _tell(turn: Turn, handed_over: bool, suite: Suite, ask: Callable[[Turn], Outcome | None] | None) -> Turn:
    if handed_over and suite.escalation:
        return replace(
            turn, outcome="escalate", outcome_from="escalation tool", escalated_to=suite.escalation.who
        )
    if turn.outcome:
        return turn
    # Where there is a tool for escalating, talk of escalating is not it.
    unspoken = "escalate" if suite.escalation else None
    found = set(mentioned(turn.text, tuple(chain.from_iterable(suite.outcomes.values()))))
    said = [each for each, own in suite.outcomes.items() if each != unspoken and not found.isdisjoint(own)]
    if len(said) == 1:
        return replace(turn, outcome=said[0], outcome_from="phrase")
    judged = ask(turn) if ask else None
    return replace(turn, outcome=judged, outcome_from="judge") if judged and judged != unspoken else turn
