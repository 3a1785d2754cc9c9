"""A reply's structured output, and the field paths that lead into it."""

import copy
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from clausewright.checks.edits import with_reply
from clausewright.checks.values import as_number
from clausewright.checks.wording import quote, show_value
from clausewright.model.transcript import Transcript

FACTS = "facts."
REMOVED = object()
_PATH = re.compile(r"(\$\.)?[^.\[\]]+(\[(\d+|\*)?\])*(\.[^.\[\]]+(\[(\d+|\*)?\])*)*|\$")

Location = tuple[str | int, ...]


class BrokenOutputError(Exception):
    """The output lacks what a property reads. The message follows "The agent …"."""


class Found(NamedTuple):
    location: Location
    value: Any


def parse_json(text: str) -> Any:
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        why = "it is inside a code fence" if text.lstrip().startswith("```") else str(error)
        raise BrokenOutputError(f"gave output that does not parse as JSON ({why}): {quote(text)}") from error
    if not isinstance(value, dict | list):
        raise BrokenOutputError(f"gave {show_value(value)}, not a JSON object or array")
    return value


def each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """For json.loads, which would keep a key's last value and drop the others."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError(f"the key `{Counter(key for key, _ in pairs).most_common(1)[0][0]}` is given twice")
    return found


def output_of(transcript: Transcript) -> Any:
    """The last reply's fields or, where it has none, the JSON that is its text."""
    return transcript.reply.fields or parse_json(transcript.reply.text)


def edited(transcript: Transcript, *edits: tuple[Location, Any]) -> Transcript:
    """A copy whose output has these values put in place, or REMOVED."""
    holder = [copy.deepcopy(output_of(transcript))]
    for location, value in edits:
        *parents, last = (0, *location)
        parent: Any = holder
        for step in parents:
            parent = parent[step]
        if value is REMOVED:
            del parent[last]
        else:
            parent[last] = value
    if transcript.reply.fields and holder[0]:
        return with_reply(transcript, fields=holder[0])
    return with_reply(transcript, fields=None, text=to_json(holder[0]))


def is_path(path: str) -> bool:
    return _PATH.fullmatch(path) is not None


def find(output: Any, path: str, optional: bool = False) -> list[Found]:
    """Every value at a path. A list stands for its items, so only an empty list gives no values.

    Each item must have the field or, where it is optional, at least one.
    """
    found = [Found((), output)]
    for step in re.findall(r"[^.\[\]*]+", path.removeprefix("$")):
        parents = found if step.isdecimal() else list(_items(found))
        found = [child for parent in parents for child in _child(parent, step)]
        if parents and not found:
            raise BrokenOutputError(f"gave no `{path}`")
        if len(found) < len(parents) and not optional:
            raise BrokenOutputError(f"gave `{path}` in only {len(found)} of {len(parents)} items")
    return list(_items(found))


def find_one(output: Any, path: str) -> Found:
    found = find(output, path)
    if len(found) != 1:
        raise BrokenOutputError(f"gave {len(found)} values in `{path}`, not one")
    return found[0]


def find_optional(output: Any, path: str) -> Any:
    """The value at a path, or None where it is absent."""
    try:
        found = find(output, path, optional=True)
    except BrokenOutputError:
        return None
    return found[0].value if len(found) == 1 else [each.value for each in found] or None


def find_number(output: Any, path: str) -> float:
    return checked_number(find_one(output, path).value, path)


def checked_number(value: Any, path: str) -> float:
    """A long Decimal is recorded as text, and whether digits may be text is for a schema to say."""
    if isinstance(value, str) and (number := as_number(value)) is not None:
        value = float(number)
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise BrokenOutputError(f"gave `{path}` as {show_value(value)}, not a number")
    return value


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _child(parent: Found, step: str) -> Iterator[Found]:
    location, value = parent
    if isinstance(value, dict) and step in value:
        yield Found((*location, step), value[step])
    elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
        yield Found((*location, int(step)), value[int(step)])


def _items(found: list[Found]) -> Iterator[Found]:
    for location, value in found:
        if isinstance(value, list):
            yield from _items([Found((*location, index), item) for index, item in enumerate(value)])
        else:
            yield Found(location, value)
