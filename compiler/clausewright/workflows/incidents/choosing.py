"""Finding an incident's record in a log, or in a file of one conversation."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from clausewright.model.diagnostics import DiagnosticError, Place, UsageError
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.workflows.logs.records import parse_records
from clausewright.workflows.logs.replay import record_id
from clausewright.workflows.problems import UNUSABLE_INCIDENT

_WANTED = "Give a JSON object with OpenAI-style `messages`, or a log with one to a line."


def chosen_record(
    path: str, plan: Plan, id: str | None, line: int | None
) -> tuple[int, dict[str, Any], Transcript]:
    """The line, object and transcript of the one record that has this id and line, where they are given."""
    found, fault = [], None
    for number, text, read in parse_records(_lines(path), plan):
        if line not in (None, number):
            continue
        if isinstance(read, str):
            fault = fault or UNUSABLE_INCIDENT.at(Place(path, number), read, _WANTED)
            continue
        record = msgspec.json.decode(text)
        if id in (None, record_id(record)):
            found.append((number, record, read))
        if len(found) > 1:
            raise UsageError(f"{path} holds several such records. Choose one with --id or --line.")
    if found:
        return found[0]
    raise DiagnosticError(fault) if fault else UsageError(f"{path} holds no such record.")


def _lines(path: str) -> Iterator[bytes]:
    """A line for each record of a log, or of one JSON value: a record, a list of them, or its messages."""
    with open(path, "rb") as file:
        start = list(islice((line.removeprefix(BOM_UTF8) for line in file if line.strip()), 2))
        file.seek(0)
        if not start or (start[0][:1] != b"[" and any(re.fullmatch(rb"\{.*\}\s*", line) for line in start)):
            yield from file
            return
        try:
            whole = json.loads(file.read())
        except (ValueError, RecursionError) as error:
            place = Place(path, getattr(error, "lineno", 1))
            raise DiagnosticError(UNUSABLE_INCIDENT.at(place, f"it is not JSON: {error}", _WANTED)) from None
    if isinstance(whole, list) and not any(isinstance(each, dict) and "messages" in each for each in whole):
        whole = {"messages": whole}
    yield from (json.dumps(each).encode() for each in (whole if isinstance(whole, list) else [whole]))
