"""What a tool answers in one scenario."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET

from clausewright.checks.tables import find_row
from clausewright.checks.values import same_value
from clausewright.model.agent import ToolError
from clausewright.model.cases import ConditionalResult, Stub
from clausewright.model.scenario import Scenario
from clausewright.model.suite import Suite
from clausewright.run.snapshots import snapshot


def stubs_for(tool: str, scenario: Scenario, suite: Suite) -> list[Stub]:
    """Those that say anything, the strongest first: a built defect, the case's, then suite.yaml's."""
    defect = scenario.defect
    if defect and defect.name == tool and defect.kind != "missing input":
        return [
            Stub(raises=f"{tool} is unavailable") if defect.kind == "upstream down" else Stub(returns=None)
        ]
    written = (scenario.tools.get(tool), suite.tools.get(tool))
    return [stub for stub in written if stub and (stub.when or stub.table or _is_fixed(stub))]


def answer(stubs: list[Stub], arguments: dict[str, Any], read: Callable[[str], str]) -> Any:
    """A fresh copy of the result, which is None where nothing matches. Raises ToolError for `raises`."""
    for stub in stubs:
        chosen = next((when for when in stub.when if _applies(when, arguments)), stub)
        if chosen.raises is not None:
            raise ToolError(chosen.raises)
        if chosen.returns is not UNSET:
            return snapshot(chosen.returns)
        if stub.table:
            return find_row(read(stub.table), arguments)
    return None


def _is_fixed(stub: Stub) -> bool:
    return stub.raises is not None or stub.returns is not UNSET


def _applies(when: ConditionalResult, arguments: dict[str, Any]) -> bool:
    return all(
        name in arguments and same_value(value, arguments[name]) for name, value in when.arguments.items()
    )
