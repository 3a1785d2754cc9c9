"""suite.yaml. The loader makes every path relative to the project root."""

from typing import Annotated, Any, Literal

from clausewright.model.cases import FilePath, Phrase, Stub, Written, about
from clausewright.model.forms import Outcome
from clausewright.model.properties import AnyProperty

Weighting = Literal["unweighted", "linear", "quadratic"]


class Tool(Stub, frozen=True):
    description: Annotated[str, about("What a model is told of the tool.")] = ""
    read_only: Annotated[bool, about("True of every tool that is not an action.")] = False
    # Always a JSON Schema once loaded: the loader expands the short form.
    parameters: Annotated[
        dict[str, Any] | None, about("Each parameter's type, or a JSON Schema of them all.", "parameters")
    ] = None
    approval: Annotated[Literal["argument", "conversation"], about("How it is approved.")] = "argument"


class Model(Written, frozen=True):
    provider: Annotated[Literal["openai", "anthropic"] | None, about("The protocol to speak.")] = None
    model: Annotated[str | None, about("The model's name, as its provider knows it.")] = None
    base_url: Annotated[str | None, about("Another server that speaks the same protocol.", "url")] = None
    api_key_env: Annotated[str | None, about("The variable that holds the key.", "variable")] = None
    temperature: Annotated[Annotated[float, about(ge=0)] | None, about("null sends none.")] = 0.0
    seed: Annotated[int | None, about("Sent where the provider takes one. null sends none.")] = 0
    max_tokens: Annotated[int, about("The longest reply. One that is cut off is an error.", ge=1)] = 1024


class RemoteAgent(Model, frozen=True):
    """Exactly one of `command`, `url` and `provider` is set."""

    command: Annotated[tuple[str, ...], about("A program that speaks the JSON protocol.", "command")] = ()
    url: Annotated[str | None, about("An HTTP endpoint that speaks the JSON protocol.", "url")] = None
    prompt: Annotated[FilePath | None, about("A chat model's system prompt, in place of spec.md.")] = None
    reply: Annotated[
        Literal["text", "structured"] | None,
        about("Whether a chat model gives its outcome, citations and fields. With a `prompt`, it does not."),
    ] = None
    max_steps: Annotated[int, about("How many times a chat model may be asked in one turn.", ge=1)] = 20


class Calibration(Written, frozen=True):
    labels: Annotated[FilePath, about("Outputs that your people have scored, as CSV or JSON Lines.")]
    floor: Annotated[float, about("The lowest Cohen's kappa at which the judge is trusted.", gt=0, le=1)]
    weighting: Annotated[Weighting, about("The kappa that the floor applies to.")]
    min_examples: Annotated[int, about("The fewest labelled outputs for each criterion.", ge=2)] = 10


class Judge(Model, frozen=True):
    timeout: Annotated[float, about("Seconds for one judgment, retries included.", gt=0, le=86400)] = 120.0
    calibration: Annotated[Calibration | None, about("How the judge is held to your people's scores.")] = None


class Rubric(Written, frozen=True):
    rubric: Annotated[Phrase, about("One criterion, and what each score from 1 to 5 means.")]
    pass_at: Annotated[int, about("The lowest score that passes.", ge=2, le=5)] = 4


class Escalation(Written, frozen=True):
    tool: Annotated[Phrase, about("The tool whose call is an escalation.")]
    who: Annotated[str | None, about("Whom that tool escalates to, as plain text.")] = None


class Shadow(Written, frozen=True):
    window: Annotated[int, about("How many requests a candidate must be given.", ge=1)] = 100


class Suite(Written, frozen=True):
    agent: Annotated[
        Annotated[str, about(None, "function")] | RemoteAgent | None,
        about("The agent under test: module:function, a command, an endpoint or a chat model."),
    ] = None
    tools: Annotated[dict[str, Tool], about("The agent's tools, and what each does by default.")] = {}
    escalation: Annotated[Escalation | None, about("The tool by which a free-text agent escalates.")] = None
    outcomes: Annotated[
        dict[Outcome, Annotated[tuple[Phrase, ...], about(None, "not empty")]],
        about("Phrases that tell a free-text reply's outcome."),
    ] = {}
    error_prefix: Annotated[Phrase | None, about("A tool result that starts with this is a failure.")] = None
    concurrency: Annotated[Annotated[int, about(ge=1, le=1024)] | None, about("Cases run at once.")] = None
    repeats: Annotated[int, about("Trials of each case. All must pass.", ge=1, le=1000)] = 1
    timeout: Annotated[float, about("Seconds for one case, retries included.", gt=0, le=86400)] = 60.0
    depends_on: Annotated[
        tuple[Annotated[str, about(None, "dependency")], ...] | None,
        about("The agent's files, folders or globs. Declaring them turns the cache on."),
    ] = None
    prompt: Annotated[FilePath | None, about("The agent's own prompt, which its version stands for.")] = None
    prompt_version: Annotated[str | None, about("The version that runs are kept under.")] = None
    properties: Annotated[dict[str, AnyProperty], about("Deterministic checks, by name.")] = {}
    judge: Annotated[Judge | None, about("The model that scores rubrics and tells outcomes.")] = None
    rubrics: Annotated[dict[str, Rubric], about("What the judge scores, by name.")] = {}
    retired: Annotated[dict[str, Phrase], about("The id of each case that was removed, and why.")] = {}
    shadow: Annotated[Shadow, about("How a candidate is shadowed.")] = Shadow()
