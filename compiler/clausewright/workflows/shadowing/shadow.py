"""Gives logged requests to the live and the candidate version until the window is full."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from clausewright.build.stored import load_plan
from clausewright.history.baselines import Baseline, required_baseline
from clausewright.history.problems import UNUSABLE_REQUEST
from clausewright.history.promises import short_digest
from clausewright.history.recording import new_run_id
from clausewright.history.windows import FROM_LOG, Pair, Window, read_pairs, sitting
from clausewright.model.diagnostics import Diagnostic, Place, RefusalError
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.secrets import Secrets
from clausewright.workflows.gating.live import Checkout, live_checkout, live_commit
from clausewright.workflows.records import read_records
from clausewright.workflows.replay import record_id, replay
from clausewright.workflows.shadowing import identity
from clausewright.workflows.shadowing.assessment import Assessment, Grader, assess
from clausewright.workflows.shadowing.sealed_agent import SealedAgent
from clausewright.workflows.suite_run import run_suite
from clausewright.workspace.project import Project

_LIVE_ERRORS_IN_A_ROW = 10
Warn = Callable[[Diagnostic], object]


class Logged(NamedTuple):
    id: str
    place: Place
    scenario: Scenario
    recorded: Transcript


def shadow(
    project: Project, name: str, log: str, live: str | None, limit: int | None, warn: Warn
) -> Assessment:
    """`live` is a git ref, "log" to take live output from the log, or None for the baseline's commit."""
    plan = load_plan(project, name)
    path, baseline = required_baseline(project, name)
    source = FROM_LOG if live == FROM_LOG else live_commit(project, name, path, baseline, live)
    earlier = (w for w in identity.windows_since(project, name, baseline) if w.live_source == source)
    window = next((w for w in earlier if not identity.changed_since(project, plan, w)), None)
    seen = set(read_pairs(project.root, window)) if window else set()
    wanted = plan.suite.shadow.window - len(seen)
    if window is None or wanted > 0:
        with ExitStack() as stack:
            sides = {"candidate": Checkout(project, plan)}
            if source != FROM_LOG:
                sides["live"] = stack.enter_context(live_checkout(project, name, source, baseline))
            agents = {}
            for side, checkout in sides.items():
                if not seen:
                    _prove_tools_are_held(side, checkout)
                agents[side] = stack.enter_context(
                    closing(SealedAgent(side, checkout.project.root, checkout.plan))
                )
            window = window or _open_window(project, plan, baseline, source, agents["candidate"])
            requests = _requests(log, plan, seen, source == FROM_LOG, warn)
            _fill(project, plan, window, agents, requests, min(wanted, limit or wanted), warn)
    assessment = assess(project.root, plan, window)
    if not assessment.seen:
        raise RefusalError(f"{log} holds no request that both versions could be given.")
    return assessment


def _open_window(project: Project, plan: Plan, baseline: Baseline, source: str, agent: SealedAgent) -> Window:
    return Window(
        id=new_run_id(),
        spec=plan.name,
        baseline=baseline.seal,
        live_version=baseline.prompt_version,
        live_document=baseline.document_version,
        live_source=source,
        candidate_version=identity.prompt_version(plan),
        candidate_digest=identity.candidate_digest(project, plan),
        candidate_files=identity.candidate_files(project, plan, agent.modules),
    )


def _prove_tools_are_held(side: str, checkout: Checkout) -> None:
    """Before it sees a real request, the agent must show on made-up ones that it acts through the harness."""
    run = run_suite(checkout.project, checkout.plan.name)
    transcripts = [result.transcript for result in run.results if result.transcript]
    _refuse_own_tools(side, transcripts)
    called = {call.tool for transcript in transcripts for call in transcript.calls if call.turn}
    if unseen := [tool for tool in checkout.plan.actions if tool not in called]:
        raise RefusalError(
            f"The {side} agent cannot be shadowed: in its suite it never called `{unseen[0]}` through the "
            "harness, so nothing shows that the harness can stop that action. Make that clause's cases pass."
        )


def _refuse_own_tools(side: str, transcripts: list[Transcript]) -> None:
    if own := sorted({call.tool for transcript in transcripts for call in transcript.calls if call.reported}):
        other_way = f", or pass `--live {FROM_LOG}`" if side == "live" else ""
        raise RefusalError(
            f"The {side} agent cannot be shadowed: it runs `{'`, `'.join(own)}` by itself, so real requests "
            f"could cause real actions. Wrap each tool in `clausewright.tool`{other_way}."
        )


def _requests(log: str, plan: Plan, seen: set[str], answered: bool, warn: Warn) -> Iterator[Logged]:
    taken, repeats, secrets = set(seen), Counter[str](), Secrets(plan.suite)
    for number, record, recorded in read_records(log, plan):
        place = Place(log, number)
        try:
            if isinstance(recorded, str):
                raise ValueError(recorded)
            if answered and not (recorded.reply.text or recorded.reply.fields or recorded.calls):
                raise ValueError("it holds no reply of the live version")
            scenario = replay(record, recorded, plan, len(recorded.turns) if answered else None)
        except ValueError as error:
            warn(UNUSABLE_REQUEST.at(place, f"this line is left out: {error}", "Correct it, or remove it."))
            continue
        id = record_id(record)
        if id is None:  # by content, so that a log that has grown or was rotated resumes too
            content = short_digest(record)
            repeats[content] += 1
            id = f"{content}-{repeats[content]}"
        if id not in taken:
            taken.add(id)
            yield Logged(id, place, scenario, secrets.mask(recorded))


def _fill(
    project: Project,
    plan: Plan,
    window: Window,
    agents: dict[str, SealedAgent],
    requests: Iterator[Logged],
    wanted: int,
    warn: Warn,
) -> None:
    grader, live_errors = Grader(project.root, plan, window), 0
    with sitting(project.root, window) as append:
        while batch := list(islice(requests, min(wanted, agents["candidate"].concurrency))):
            for request, live, candidate in zip(batch, *_ask_both(agents, batch), strict=True):
                # Beside a live version that is down, any candidate would look no worse.
                live_errors = live_errors + 1 if live.error else 0
                if live_errors >= _LIVE_ERRORS_IN_A_ROW:
                    raise RefusalError(f"The live agent failed {live_errors} times in a row: {live.error}")
                if live.error:
                    message = f"this line is left out, since the live agent gave no reply: {live.error}"
                    warn(UNUSABLE_REQUEST.at(request.place, message, "It will be tried again next time."))
                    continue
                append(Pair(request.id, grader.live(live), grader.candidate(candidate)))
                wanted -= 1


def _ask_both(agents: dict[str, SealedAgent], batch: list[Logged]) -> list[list[Transcript]]:
    """The live side's transcripts, then the candidate's."""
    for agent in agents.values():
        agent.ask([request.scenario for request in batch])
    answers = {"live": [request.recorded for request in batch]}
    for side, agent in agents.items():
        transcripts = agent.answers()
        _refuse_own_tools(side, transcripts)
        answers[side] = [_as_approved(*each) for each in zip(transcripts, batch, strict=True)]
    return [answers["live"], answers["candidate"]]


def _as_approved(transcript: Transcript, request: Logged) -> Transcript:
    """A replay cannot be judged on approvals that the log leaves out, or that were given in words."""
    grants = request.recorded.approvals
    known = grants is not None and all(grant.turn is None for grant in grants)
    return transcript if known else replace(transcript, approvals=None)
