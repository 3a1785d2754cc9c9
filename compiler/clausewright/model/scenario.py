"""What the harness stages for one case. It holds nothing of the clause, the kind or the expectations."""

from typing import Any, Literal

from msgspec import Struct

from clausewright.model.cases import Stub
from clausewright.model.forms import Defect


class Scenario(Struct, frozen=True, omit_defaults=True):
    turns: tuple[str, ...]
    messages: tuple[dict[str, Any], ...] = ()
    facts: dict[str, str] = {}
    given: dict[str, str] = {}
    tools: dict[str, Stub] = {}  # over suite.yaml's
    sources: dict[str, str] = {}  # over the document's
    approval: Literal["none", "this run", "another run"] = "none"
    approves: tuple[str, ...] = ()  # the irreversible actions that the approval is for
    confirm: str | None = None  # the user's yes, for an action that is approved by conversation
    defect: Defect | None = None
