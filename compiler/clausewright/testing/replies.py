"""The agent's reply, as a test sees it."""

from collections.abc import Callable
from typing import Any

from clausewright.checks.base import Check
from clausewright.model.transcript import Call, Transcript


class AgentReply:
    def __init__(self, transcript: Transcript, satisfies: Callable[[Check], bool]) -> None:
        reply = transcript.reply
        self.transcript = transcript
        self.text = reply.text
        self.outcome = reply.outcome
        self.fields: dict[str, Any] = reply.fields or {}
        self.citations = list(reply.citations or ())
        self.calls: list[Call] = [call for call in transcript.calls if call.turn]
        self._satisfies = satisfies

    def satisfies(self, check: Check) -> bool:
        """A check that cannot be graded is neither true nor false: it ends the test as an error."""
        __tracebackhide__ = True
        return self._satisfies(check)

    def __repr__(self) -> str:
        return "reply"
