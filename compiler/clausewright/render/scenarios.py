"""A scenario in words, as the matrix and the generated tests show it."""

from typing import Any

from msgspec import UNSET, json

from clausewright.model.cases import ConditionalResult, Stub
from clausewright.model.scenario import Scenario

Line = tuple[str, str]  # a label, and its text


def scenario_lines(scenario: Scenario) -> list[Line]:
    lines = [("The user says", turn) for turn in scenario.turns if turn]
    if scenario.messages:
        lines[:0] = [("Earlier", message_text(message)) for message in scenario.messages]
    if scenario.confirm and scenario.approval != "none":
        lines.append(("The user confirms", scenario.confirm))
    if scenario.facts:
        lines.append(("Facts", _pairs(scenario.facts)))
    if scenario.given:
        lines.append(("Given", _pairs(scenario.given)))
    if scenario.sources:
        lines.append(("Sources", _pairs(scenario.sources)))
    for name, stub in scenario.tools.items():
        lines.append(("Tool", f"{name} {_stub_text(stub)}"))
    if scenario.approval != "none":
        lines.append((f"Approved for {scenario.approval}", ", ".join(scenario.approves)))
    if scenario.defect:
        lines.append((scenario.defect.kind.capitalize(), scenario.defect.name))
    return lines


def message_text(message: dict[str, Any]) -> str:
    parts = [message.get("content"), message.get("tool_calls")]
    shown = " ".join(part if isinstance(part, str) else show_json(part) for part in parts if part)
    return f"{message.get('role')}: {shown}"


def show_json(value: Any) -> str:
    return json.format(json.encode(value), indent=0).decode()


def _pairs(values: dict[str, str]) -> str:
    return ", ".join([f"{name} = {value}" for name, value in values.items()])


def _stub_text(stub: Stub) -> str:
    parts = [f"{_result_text(each)} for {show_json(each.arguments)}" for each in stub.when]
    if stub.table:
        parts.append(f"reads {stub.table}")
    elif stub.raises is not None or stub.returns is not UNSET:
        parts.append(_result_text(stub))
    return "; ".join(parts)


def _result_text(stub: Stub | ConditionalResult) -> str:
    if stub.raises is not None:
        return f"raises {show_json(stub.raises)}"
    return f"returns {show_json(None if stub.returns is UNSET else stub.returns)}"
