"""Recorded conversations: a JSON object to a line, with OpenAI-style `messages`."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from clausewright.adapters.messages import Message, as_text, read_conversation
from clausewright.model.forms import Outcome
from clausewright.model.transcript import Grant, Transcript
from clausewright.plan import Plan
from clausewright.run.outcomes import tell_outcomes

_OUTCOMES = get_args(Outcome)


class _Record(Struct, gc=False):
    messages: list[Message]
    run_id: Any = ""
    outcome: Any = None  # many logs have a key of this name with a meaning of their own
    fields: dict[str, Any] | None = None
    citations: tuple[str, ...] | None = None
    approvals: tuple[Grant, ...] | None = None
    facts: dict[str, Any] | None = None


_RECORD = msgspec.json.Decoder(_Record)
_KEYS = msgspec.json.Decoder(dict[str, Raw])


def read_records(
    path: str | os.PathLike[str], plan: Plan
) -> Iterator[tuple[int, dict[str, Any], Transcript | str]]:
    """Each line's number, object and transcript. A bad line has an empty object, and why it is bad."""
    with open(path, "rb") as file:
        for number, line, read in parse_records(file, plan):
            if isinstance(read, str):
                yield number, {}, read
            else:
                yield number, msgspec.json.decode(line), tell_outcomes(read, plan.suite)


def parse_records(lines: Iterable[bytes], plan: Plan) -> Iterator[tuple[int, bytes, Transcript | str]]:
    """The same with the line itself, and only such outcomes as the records state. Blank lines are skipped."""
    for number, line in enumerate(lines, 1):
        line = line.removeprefix(BOM_UTF8)
        if line.isspace() or not line:
            continue
        read: Transcript | str
        try:
            try:
                record = _RECORD.decode(line)
            except (msgspec.DecodeError, UnicodeDecodeError):
                line = _as_strict_json(line)
                record = _RECORD.decode(line)
            read = _transcript(record, plan)
        except msgspec.ValidationError as error:
            read = f"it is not a record with OpenAI-style `messages`: {str(error).replace('$.', '')}"
        except RecursionError:
            read = "it is nested too deeply"
        except ValueError as error:
            read = str(error)
        yield number, line, read


def identifiers_in(line: bytes) -> str:
    """A record's own identifiers, such as `task_id 8, trial 1`."""
    return ", ".join(
        f"{key} {as_text(msgspec.json.decode(value))}"
        for key, value in _KEYS.decode(line).items()
        if key in ("id", "trial") or key.endswith(("_id", "Id"))
    )


def _as_strict_json(line: bytes) -> bytes:
    """Python's own logs hold NaN, and text that was cut short holds half a surrogate pair."""
    try:
        value = json.loads(line.decode(), parse_constant=lambda _: None)
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not UTF-8: it has the byte 0x{line[error.start]:02X}") from error
    except json.JSONDecodeError as error:
        fault = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise ValueError(f"it is not JSON, with one whole object to a line: {fault}") from error
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def _transcript(record: _Record, plan: Plan) -> Transcript:
    turns, calls = read_conversation(record.messages, plan.suite.error_prefix)
    if not turns:
        raise ValueError("its `messages` hold no conversation")
    # A user's goodbye that got no reply must not stand for the agent's last word.
    while len(turns) > 1 and not turns[-1].text and not (calls and calls[-1].turn == len(turns)):
        turns.pop()
    outcome = record.outcome if record.outcome in _OUTCOMES else None
    if outcome or record.fields is not None or record.citations is not None:
        turns[-1] = replace(turns[-1], outcome=outcome, fields=record.fields, citations=record.citations)
    return Transcript(
        tuple(turns),
        tuple(calls),
        str(record.run_id),
        facts={name: as_text(value) for name, value in (record.facts or {}).items() if value is not None},
        sources=plan.sources,
        approvals=record.approvals,
    )
