"""The labelled rows in which failures, findings and summaries are written."""

import json
from collections.abc import Iterator

from clausewright.model.results import Graded
from clausewright.model.transcript import Call, Transcript, Turn

_LABEL_WIDTH = 14
_LONGEST_REPLY = 2000
_LONGEST_VALUE = 200
_MOST_CALLS = 12


def row(label: str, text: str) -> str:
    """An agent's text may hold anything, so what could move a terminal's cursor is spelled out."""
    if not text.isprintable():
        text = "".join(c if _is_harmless(c) else repr(c)[1:-1] for c in text)
    return f"{label:<{_LABEL_WIDTH - 1}} " + text.replace("\n", "\n" + " " * _LABEL_WIDTH)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or character in "\n\t" or (character.isspace() and character > "\x1f")


def conversation(transcript: Transcript) -> Iterator[str]:
    for number in range(1, max([len(transcript.turns), *(call.turn for call in transcript.calls)]) + 1):
        turn = transcript.turns[number - 1] if number <= len(transcript.turns) else None
        if turn:
            yield user_row(turn.said)
        calls = [call for call in transcript.calls if call.turn == number]
        yield from (row("Agent calls", _call(call)) for call in calls[:_MOST_CALLS])
        if len(calls) > _MOST_CALLS:
            yield row("", f"and {len(calls) - _MOST_CALLS} more calls")
        if turn:
            yield from _reply(turn)


def user_row(said: str) -> str:
    return row("User", _cut(said, _LONGEST_REPLY))


def why_unmet(graded: Graded) -> str:
    if graded.verdict.status == "error":
        return f"could not tell whether the agent {graded.expected}: {graded.verdict.detail}"
    return f"the agent {graded.verdict.detail}"


def _reply(turn: Turn) -> Iterator[str]:
    yield row("Agent says", _cut(turn.text, _LONGEST_REPLY) or "(nothing)")
    if turn.outcome:
        told_by = "" if turn.outcome_from == "reply" else f" (by {turn.outcome_from})"
        yield row("  outcome", turn.outcome + told_by)
    if turn.citations:
        yield row("  citations", ", ".join(turn.citations))
    if turn.fields:
        yield row("  fields", _cut(json.dumps(turn.fields, ensure_ascii=False), _LONGEST_REPLY))


def _call(call: Call) -> str:
    arguments = ", ".join(f"{name}={_value(value)}" for name, value in call.arguments.items())
    ending = (
        f"failed: {_cut(call.error, _LONGEST_VALUE)}" if call.error else f"returned {_value(call.result)}"
    )
    return f"{call.tool}({arguments}), which {ending}"


def _value(value: object) -> str:
    return _cut(json.dumps(value, ensure_ascii=False), _LONGEST_VALUE)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more characters)"
