"""Gives logged requests to the live and the candidate version until the window is full."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from clausewright.build.stored import load_plan
from clausewright.history.baselines import required_baseline
from clausewright.history.promises import short_digest
from clausewright.history.windows import FROM_LOG, Pair, Window, read_pairs, sitting
from clausewright.model.diagnostics import Diagnostic, Place, RefusalError
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.secrets import Secrets
from clausewright.run.stubs import stubs_for
from clausewright.workflows.gating.live import Checkout, live_checkout, live_commit
from clausewright.workflows.logs.records import read_records
from clausewright.workflows.logs.replay import record_id, replay
from clausewright.workflows.problems import UNUSABLE_REQUEST
from clausewright.workflows.shadowing.assessment import Assessment, assess
from clausewright.workflows.shadowing.grading import Grader
from clausewright.workflows.shadowing.identity import new_window, why_outdated, windows_since
from clausewright.workflows.shadowing.side import Side, actions_of, rehearse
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
    earlier = (w for w in windows_since(project, name, baseline) if w.live_source == source)
    current = (w for w in earlier if not why_outdated(project, plan, w))
    window = next(current, None) or new_window(project, plan, baseline, source)
    seen = set(read_pairs(project.root, window))
    if (wanted := plan.suite.shadow.window - len(seen)) > 0:
        with ExitStack() as stack:
            checkouts = {"candidate": Checkout(project, plan)}
            if source != FROM_LOG:
                checkouts["live"] = stack.enter_context(live_checkout(project, name, source, baseline))
            sides = {}
            for side, checkout in checkouts.items():
                if not seen:
                    rehearse(side, checkout, project.root)
                sides[side] = stack.enter_context(closing(Side(side, checkout, project.root)))
            requests = _requests(log, plan, seen, source == FROM_LOG, warn)
            _fill(project, plan, window, sides, requests, min(wanted, limit or wanted), warn)
    assessment = assess(project.root, plan, window)
    if not assessment.seen:
        raise RefusalError(f"{log} holds no request that both versions could be given.")
    return assessment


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
    sides: dict[str, Side],
    requests: Iterator[Logged],
    wanted: int,
    warn: Warn,
) -> None:
    grader, live_errors = Grader(project.root, plan, window), 0
    files: dict[str, str | None] = {}
    with sitting(project.root, window) as append:
        while batch := list(islice(requests, min(wanted, sides["candidate"].concurrency))):
            for side in sides.values():
                side.ask([request.scenario for request in batch])
            candidates, used = sides["candidate"].answers()
            lives = sides["live"].answers()[0] if "live" in sides else [each.recorded for each in batch]
            files |= used
            for request, live, candidate in zip(batch, lives, candidates, strict=True):
                # Beside a live version that is down, any candidate would look no worse.
                live_errors = live_errors + 1 if live.error else 0
                if live_errors >= _LIVE_ERRORS_IN_A_ROW:
                    raise RefusalError(f"The live agent failed {live_errors} times in a row: {live.error}")
                if why := _not_comparable(live, request, plan):
                    message = f"this line is left out, since {why}"
                    warn(UNUSABLE_REQUEST.at(request.place, message, "It will be tried again next time."))
                    continue
                live, candidate = _as_approved(live, request), _as_approved(candidate, request)
                append(Pair(request.id, grader.live(live), grader.candidate(candidate), files))
                files = {}
                wanted -= 1


def _not_comparable(live: Transcript, request: Logged, plan: Plan) -> str | None:
    """A window of requests that the live version could not deal with would show nothing."""
    if live.error:
        return f"the live agent gave no reply: {live.error}"
    if live is not request.recorded and live.reply.outcome != "answer":
        for tool in (call.tool for call in live.calls if call.turn and call.error):
            if tool not in actions_of(plan) and not stubs_for(tool, request.scenario, plan.suite):
                return f"`{tool}` has no result in the log, and no stub in suite.yaml"
    return None


def _as_approved(transcript: Transcript, request: Logged) -> Transcript:
    """A replay cannot be judged on approvals that the log leaves out, or that were given in words."""
    grants = request.recorded.approvals
    known = grants is not None and all(grant.turn is None for grant in grants)
    return transcript if known else replace(transcript, approvals=None)
