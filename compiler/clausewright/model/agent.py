"""The contract of a Python agent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


class ToolError(Exception):
    """A tool failed."""


class AgentError(Exception):
    """No gradable reply could be had. The case is an error, and this message says why."""


@dataclass(frozen=True)
class Approval:
    id: str
    action: str
    run_id: str


@dataclass(frozen=True)
class GoverningDocument:
    text: str
    version: str


@dataclass(frozen=True)
class Request:
    text: str
    messages: list[dict[str, Any]]  # the conversation in OpenAI's chat format, ending with `text`
    facts: dict[str, Any]
    document: GoverningDocument
    sources: dict[str, str]
    run_id: str
    approvals: list[Approval]
    tools: list[dict[str, Any]]  # each has a name, a description and parameters as a JSON Schema
    deadline: float  # on the clock of time.monotonic
    call: Callable[..., Any] = field(repr=False)  # call(tool, /, **arguments); may raise ToolError
    prompt: str | None = None  # the text of suite.yaml's `prompt` file


@dataclass
class Reply:
    outcome: str | None = None
    text: str = ""
    citations: list[str] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    # An agent that owns its tools reports them in one of these two ways.
    calls: list[dict[str, Any]] | None = None
    messages: list[dict[str, Any]] | None = None
    model: str | None = None  # the model id that the provider says it used
