"""Telling a reply's outcome, and recording what told it."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from clausewright.checks.calls import NO_RESULT
from clausewright.checks.text import mentioned
from clausewright.model.suite import Suite
from clausewright.model.transcript import Call, Transcript, Turn


def tell_outcomes(
    transcript: Transcript, suite: Suite, ask: Callable[[Turn], Turn] | None = None
) -> Transcript:
    """From the escalation tool, the reply itself, a declared phrase or `ask`, in that order; else None."""
    if not (suite.escalation or suite.outcomes or ask):
        return transcript
    handed_over = escalated_turns(transcript.calls, suite)
    # Where there is a tool for escalating, talk of escalating is not it.
    tool_only = "escalate" if suite.escalation else None
    spoken = {outcome: own for outcome, own in suite.outcomes.items() if outcome != tool_only}
    phrases = tuple(chain.from_iterable(spoken.values()))

    def tell(number: int, turn: Turn) -> Turn:
        if suite.escalation and number in handed_over:
            who = suite.escalation.who
            return replace(turn, outcome="escalate", outcome_from="escalation tool", escalated_to=who)
        if turn.outcome:
            return turn
        if phrases and (found := mentioned(turn.text, phrases)):
            said = [outcome for outcome, own in spoken.items() if not set(own).isdisjoint(found)]
            if len(said) == 1:
                return replace(turn, outcome=said[0], outcome_from="phrase")
        judged = ask(turn) if ask else turn
        return turn if judged.outcome == tool_only else judged

    return replace(transcript, turns=tuple(tell(*each) for each in enumerate(transcript.turns, 1)))


def escalated_turns(calls: Iterable[Call], suite: Suite) -> set[int]:
    """A call that failed reached nobody. One with no result counts, since records often end on it."""
    tool = suite.escalation and suite.escalation.tool
    return {call.turn for call in calls if call.tool == tool and call.error in (None, NO_RESULT)}
