"""What an agent did in one conversation. Every value in it is plain JSON."""

from typing import Any

from msgspec import Struct

from clausewright.model.forms import Outcome


class Call(Struct, frozen=True, omit_defaults=True):
    tool: str
    arguments: dict[str, Any] = {}
    result: Any = None
    error: str | None = None
    turn: int = 1  # the user turn that it follows; 0 in a case's staged `messages`, where it is not graded
    # Whether its message held no text and no other call. None where the messages are not on record.
    alone: bool | None = None
    place: int = 0  # how many calls came before it in its message, whose results the agent had not seen
    reported: bool = False  # the agent made it by itself, where the harness could neither see nor stop it


class Grant(Struct, frozen=True, omit_defaults=True):
    """An approval that the harness handed over."""

    id: str
    action: str
    run_id: str
    turn: int | None = None  # for approval by conversation: the user turn that confirmed it


class Turn(Struct, frozen=True, omit_defaults=True):
    """What the user said, and the agent's reply to it."""

    said: str
    text: str = ""
    outcome: Outcome | None = None
    outcome_from: str = "reply"  # or "escalation tool", "phrase", "judge"
    escalated_to: str | None = None  # suite.yaml's `who`, where the escalation tool was called
    citations: tuple[str, ...] | None = None  # None: the record does not carry them
    fields: dict[str, Any] | None = None
    judged_by: tuple[str, ...] = ()  # the ids of the models that told the outcome, as the provider gave them


class Transcript(Struct, frozen=True, omit_defaults=True):
    turns: tuple[Turn, ...]  # the last is graded; there may be none where `error` is set
    calls: tuple[Call, ...] = ()
    run_id: str = ""
    messages: tuple[dict[str, Any], ...] = ()  # the staged conversation that came before `turns`
    facts: dict[str, str] = {}  # as typed, with those that were only given or were withheld
    sources: dict[str, str] = {}  # name to path
    approvals: tuple[Grant, ...] | None = None  # None: the record does not carry them
    error: str | None = None
    model: dict[str, Any] = {}  # the model id and the sampling parameters, where known
    cached: bool = False

    @property
    def reply(self) -> Turn:
        return self.turns[-1]
