"""Verdicts, and the record of a run."""

from typing import Literal

from msgspec import Struct

from clausewright.model.transcript import Transcript

Status = Literal["pass", "fail", "error"]
# Only a standing rule may go unexercised or unassessed, and only a judge's check unasked. None is a pass.
CheckStatus = Literal["pass", "fail", "error", "not exercised", "not assessable", "not asked"]


def worst_status(statuses: list[Status]) -> Status:
    return "fail" if "fail" in statuses else "error" if "error" in statuses else "pass"


class Verdict(Struct, frozen=True, omit_defaults=True):
    status: CheckStatus
    detail: str = ""  # what the agent did, in a reviewer's words
    score: float | None = None
    turn: int | None = None
    labels: dict[str, str] = {}  # what a report groups by, such as the expected and the actual tier


class Graded(Struct, frozen=True):
    criterion: str
    expected: str
    verdict: Verdict


class Result(Struct, frozen=True, omit_defaults=True):
    """One trial of one case or, with no transcript, a finding on the whole run."""

    case: str
    clause: str
    kind: str
    status: Status
    checks: tuple[Graded, ...]
    trial: int = 0
    transcript: Transcript | None = None
    # Standing rules' verdicts on this transcript, by clause. They fail once, in a finding, not here.
    standing: dict[str, Verdict] = {}
    tags: tuple[str, ...] = ()


class RunHeader(Struct, frozen=True):
    id: str
    spec: str
    started: str  # ISO 8601, UTC
    document_version: str
    prompt_version: str
    prompt_digest: str  # of the document and the prompt file
    files_digest: str  # of everything that the harness can see of the agent
    agent: str | None = None  # set where the run was given another agent than suite.yaml's
    plan_digest: str = ""  # of every file that the plan was compiled from


class RunEnd(Struct, frozen=True):
    partial: bool
    green: bool


class Run(Struct, frozen=True):
    header: RunHeader
    results: list[Result]
    end: RunEnd | None  # None where the run was killed
