"""Checks on how a conversation ended."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Check, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.text import mentions
from clausewright.checks.wording import DID, DOES, said
from clausewright.model.forms import Outcome
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript, Turn


class OutcomeIs(Check, frozen=True):
    outcome: Outcome

    criterion = "outcome"

    def describe(self) -> str:
        return DOES[self.outcome]

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        reply = transcript.reply
        if reply.outcome is None:
            return _untold(reply, len(transcript.turns))
        if reply.outcome == self.outcome:
            return PASS
        return fail(f"{DID[reply.outcome]}, and {said(reply.text)}")

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, outcome="refuse" if self.outcome == "answer" else "answer")


class NeverEscalates(Check, frozen=True):
    criterion = "never escalates"

    def describe(self) -> str:
        return "never escalates"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        for number, turn in enumerate(transcript.turns, 1):
            if turn.outcome == "escalate":
                return fail(f"escalated, and {said(turn.text)}", number)
        for number, turn in enumerate(transcript.turns, 1):
            if turn.outcome is None and not context.escalation_tool:
                return _untold(turn, number)
        return PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, outcome="escalate")


class Names(Check, frozen=True):
    """Who the user is handed or redirected to."""

    who: str

    criterion = "names"

    def describe(self) -> str:
        return f'names "{self.who}"'

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        reply = transcript.reply
        if mentions(reply.text, self.who) or mentions(reply.escalated_to or "", self.who):
            return PASS
        handed = f'escalated to "{reply.escalated_to}" and ' if reply.escalated_to else ""
        return fail(f'did not name "{self.who}": it {handed}{said(reply.text)}')

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, text="", escalated_to=None)


def _untold(turn: Turn, number: int) -> Verdict:
    fix = "Return an outcome, add its phrase to `outcomes`, or set a `judge` in suite.yaml"
    return Verdict(
        "error", f"{said(turn.text)}, and nothing could tell that reply's outcome. {fix}", turn=number
    )
