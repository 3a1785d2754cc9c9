"""suite.yaml. The loader makes every path relative to the project root."""

from typing import Any, Literal

from clausewright.model.cases import Stub, Written
from clausewright.model.forms import Outcome
from clausewright.model.properties import AnyProperty


class Tool(Stub, frozen=True):
    description: str = ""
    read_only: bool = False
    parameters: dict[str, Any] | None = None  # a JSON Schema; the loader expands the short form
    approval: Literal["argument", "conversation"] = "argument"


class Model(Written, frozen=True):
    provider: Literal["openai", "anthropic"] | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    temperature: float | None = 0.0
    seed: int | None = 0
    max_tokens: int = 1024


class RemoteAgent(Model, frozen=True):
    """Exactly one of `command`, `url` and `provider` is set."""

    command: tuple[str, ...] = ()
    url: str | None = None
    prompt: str | None = None
    max_steps: int = 20


class Calibration(Written, frozen=True):
    labels: str
    floor: float
    weighting: Literal["unweighted", "linear", "quadratic"]


class Judge(Model, frozen=True):
    calibration: Calibration | None = None


class Rubric(Written, frozen=True):
    rubric: str
    pass_at: int = 4


class Escalation(Written, frozen=True):
    tool: str
    who: str | None = None


class Shadow(Written, frozen=True):
    window: int = 100


class Suite(Written, frozen=True):
    agent: str | RemoteAgent | None = None
    tools: dict[str, Tool] = {}
    escalation: Escalation | None = None
    outcomes: dict[Outcome, tuple[str, ...]] = {}  # phrases that tell a free-text reply's outcome
    error_prefix: str | None = None
    concurrency: int | None = None
    repeats: int = 1
    timeout: float = 60.0  # seconds for one case, retries included
    depends_on: tuple[str, ...] | None = None  # files, folders or globs; declaring it turns the cache on
    prompt_version: str | None = None
    properties: dict[str, AnyProperty] = {}
    judge: Judge | None = None
    rubrics: dict[str, Rubric] = {}
    retired: dict[str, str] = {}  # the id of a case that was removed, and why
    shadow: Shadow = Shadow()
