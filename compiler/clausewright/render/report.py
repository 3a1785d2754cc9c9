"""The matrix page, with a run's results in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from clausewright.checks.properties import tier_report
from clausewright.model.results import Graded, Result
from clausewright.model.transcript import Call, Transcript
from clausewright.render.environment import render
from clausewright.render.matrix_view import Entry, Row, Section
from clausewright.render.report_view import BROKEN, RunView
from clausewright.render.scenarios import Line, message_text, show_json


class _Failure(NamedTuple):
    clause: str
    status: str
    case: str
    details: list[str]


class _Trial(NamedTuple):
    number: int
    status: str
    went_wrong: bool
    conversation: list[Line]
    verdicts: list[tuple[str, str, str]]  # a state, what was expected, and what happened


def render_report(run: RunView) -> str:
    view = run.matrix
    order = {clause: position for position, clause in enumerate(run.clause_states)}
    return render(
        "report.html.j2",
        view=view,
        plan=view.plan,
        run=run,
        sections=[
            Section(title, [_entry(run, each) for each in entries]) for title, entries in view.sections
        ],
        cases=[replace(case, state=run.case_states[case.id]) for case in view.plan.cases],
        trials={
            case: [_trial(run, each) for each in results] for case, results in run.trials.items() if results
        },
        failures=sorted(_failures(run), key=lambda failure: order.get(failure.clause, -1)),
        properties=tier_report(run.run.results),
    ).decode()


def _entry(run: RunView, entry: Entry) -> Entry:
    """With the run's states in the place of the build's."""
    clause = entry.clause

    def state_of(row: Row) -> str:
        if row.case:
            return run.case_states[row.case]
        return run.band_state(clause.id) if row.kind == "band" else row.state

    state = run.clause_states[clause.id]
    rows = [replace(row, state=state_of(row)) for row in entry.rows]
    return replace(entry, state="waived" if state == "pass" and not clause.required else state, rows=rows)


def _failures(run: RunView) -> Iterator[_Failure]:
    for result in run.run.results:
        if result.status in BROKEN and result.kind != "standing":
            broken = [graded for graded in result.checks if graded.verdict.status in BROKEN]
            yield _Failure(result.clause, result.status, result.case, _details(broken))
    for clause in dict.fromkeys([*run.standing, *run.findings]):
        if (state := run.rule_state(clause)) in BROKEN:
            yield _Failure(clause, state, "standing rule", _breaches(run, clause))


def _breaches(run: RunView, clause: str) -> list[str]:
    cases = defaultdict(list)
    for case, verdict in run.standing[clause]:
        if verdict.status in BROKEN:
            cases[verdict.detail].append(case)
    findings = (graded for result in run.findings[clause] for graded in result.checks)
    return [f"{detail} (in {', '.join(ids)})" for detail, ids in cases.items()] or _details(findings)


def _trial(run: RunView, result: Result) -> _Trial:
    crashed = result.transcript and result.transcript.error  # which every check would only repeat
    verdicts = [] if crashed else [(graded.expected, graded.verdict) for graded in result.checks]
    breaches = [(f"keeps {rule}", each) for rule, each in result.standing.items() if each.status in BROKEN]
    return _Trial(
        result.trial + 1,
        result.status,
        result.status != "pass" or bool(breaches),
        list(_conversation(result.transcript)) if result.transcript else [],
        [(run.current(each.status), expected, each.detail) for expected, each in verdicts + breaches],
    )


def _details(checks: Iterable[Graded]) -> list[str]:
    return list(dict.fromkeys(graded.verdict.detail or graded.expected for graded in checks))


def _conversation(transcript: Transcript) -> Iterator[Line]:
    yield from (("Earlier", message_text(message)) for message in transcript.messages)
    for number, turn in enumerate(transcript.turns, 1):
        yield "User", turn.said
        yield from (_call(call) for call in transcript.calls if call.turn == number)
        yield f"Agent ({turn.outcome or 'outcome unknown'})", turn.text
        if turn.outcome and turn.outcome_from != "reply":
            yield "Outcome from", turn.outcome_from
        if turn.citations:
            yield "Cites", ", ".join(turn.citations)
        if turn.fields:
            yield "Fields", show_json(turn.fields)
    yield from (_call(call) for call in transcript.calls if call.turn > len(transcript.turns))
    if transcript.error:
        yield "Error", transcript.error
    if transcript.model:
        yield "Model", show_json(transcript.model)
    if transcript.cached:
        yield "Cached", "replayed from an earlier run"


def _call(call: Call) -> Line:
    outcome = f"raised {show_json(call.error)}" if call.error is not None else f"→ {show_json(call.result)}"
    return "Calls", f"{call.tool} {show_json(call.arguments)} {outcome}"
