"""Ways to spoil a reply, for checks whose rules are the user's own."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from clausewright.checks.edits import with_reply
from clausewright.checks.properties.output import REMOVED, BrokenOutputError, Location, edited, output_of
from clausewright.model.transcript import Transcript

_CALL_CHANGES: list[dict[str, Any]] = [
    {"arguments": {}},
    {"alone": False},
    {"result": None, "error": "failed"},
]


def damaged_outputs(transcript: Transcript) -> Iterator[Transcript]:
    """The output with one part removed or changed, for each of its parts."""
    for location, value in _parts(output_of(transcript), ()):
        yield edited(transcript, (location, REMOVED))
        for other in _others(value):
            yield edited(transcript, (location, other))


def damaged(transcript: Transcript) -> Iterator[Transcript]:
    with suppress(BrokenOutputError):
        yield from damaged_outputs(transcript)
    yield with_reply(transcript, text="")
    yield with_reply(transcript, text=f"{transcript.reply.text} {transcript.reply.said} " * 100)
    yield with_reply(transcript, citations=())
    yield replace(transcript, calls=())
    yield replace(transcript, calls=transcript.calls * 2)
    yield replace(transcript, calls=transcript.calls[::-1])
    for change in _CALL_CHANGES:
        yield replace(transcript, calls=tuple(replace(call, **change) for call in transcript.calls))


def _parts(value: Any, location: Location) -> Iterator[tuple[Location, Any]]:
    """A list's first item stands for the rest."""
    steps = list(value) if isinstance(value, dict) else [0] if isinstance(value, list) and value else []
    for step in steps:
        yield (*location, step), value[step]
        yield from _parts(value[step], (*location, step))


def _others(value: Any) -> list[Any]:
    match value:
        case bool():
            return [not value, "other"]
        case int() | float():
            return [value + 1, -value - 1, "other"]
        case list():
            return [[], value * 2, value[::-1], "other"]
        case str():
            return ["other", "", 0]
    return ["other"]
