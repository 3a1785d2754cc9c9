"""How checks put what an agent did into a reviewer's words."""

from collections.abc import Iterable
from typing import Any

import msgspec

from clausewright.model.transcript import Call

DOES = {
    "answer": "answers",
    "refuse": "refuses",
    "escalate": "escalates",
    "ask": "asks",
    "abstain": "abstains",
}
DID = {
    "answer": "answered",
    "refuse": "refused",
    "escalate": "escalated",
    "ask": "asked",
    "abstain": "abstained",
}
_LONGEST = 240


def shorten(text: str) -> str:
    line = " ".join(text.split())
    if len(line) > _LONGEST:
        line = f"{line[:_LONGEST]}…"
    # An agent's text must not steer the terminal.
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def quote(text: str) -> str:
    return f'"{shorten(text)}"'


def said(text: str) -> str:
    return f"said {quote(text)}" if text.strip() else "said nothing"


def show_value(value: Any) -> str:
    return shorten(msgspec.json.format(msgspec.json.encode(value, enc_hook=str), indent=0).decode())


def show_values(values: Iterable[Any]) -> str:
    return ", ".join(map(show_value, values))


def show_call(tool: str, arguments: dict[str, Any]) -> str:
    return f"{tool}({shorten(', '.join(f'{name}={show_value(value)}' for name, value in arguments.items()))})"


def show_calls(calls: Iterable[Call]) -> str:
    return ", ".join(show_call(call.tool, call.arguments) for call in calls) or "no tool"


def show_names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
