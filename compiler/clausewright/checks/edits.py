"""Changed copies of a transcript, from which checks make their violations."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from clausewright.model.transcript import Call, Transcript


def with_reply(transcript: Transcript, **changes: Any) -> Transcript:
    return replace(transcript, turns=(*transcript.turns[:-1], replace(transcript.reply, **changes)))


def with_call(transcript: Transcript, tool: str, arguments: dict[str, Any] | None = None) -> Transcript:
    call = Call(tool, arguments or {}, turn=len(transcript.turns))
    return replace(transcript, calls=(*transcript.calls, call))


def without_calls(transcript: Transcript, *tools: str) -> Transcript:
    """Staged calls stay: the agent did not make them."""
    return replace(transcript, calls=tuple(c for c in transcript.calls if c.tool not in tools or not c.turn))


def with_arguments(
    transcript: Transcript, tool: str, change: Callable[[dict[str, Any]], dict[str, Any]]
) -> Transcript:
    """Every attempt at the tool, with its arguments changed."""
    calls = (
        replace(c, arguments=change(c.arguments)) if c.tool == tool and c.turn else c
        for c in transcript.calls
    )
    return replace(transcript, calls=tuple(calls))
