"""The matrix page, with a run's results in it. Users' text must pass through `escape` or `prose`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from clausewright.checks.properties import tier_report
from clausewright.checks.wording import counted
from clausewright.model.results import Graded, Result
from clausewright.model.transcript import Call, Transcript
from clausewright.plan import Band, PlannedCase, PlannedClause
from clausewright.render.matrix_html import MatrixPage, badge, escape, lines, link, prose, table
from clausewright.render.matrix_view import Line, Row, message_text, show_json
from clausewright.render.report_view import BROKEN, RunView

_TONES = {"Passed": ("ok", "✓"), "Failed": ("bad", "✗"), "Not proven": ("warn", "○")}


def render_report(run: RunView) -> str:
    page = _ReportPage(run)
    tone, mark = _TONES[run.verdict]
    return page.render(
        run=run,
        tone=tone,
        mark=mark,
        failures=Markup(table("findings", ("Clause", "Case", "What happened"), page.failure_rows(), 60)),
        bands=Markup("".join(map(page.band, run.matrix.plan.bands))),
        properties=tier_report(run.run.results),
    )


class _ReportPage(MatrixPage):
    template = "report.html.j2"

    def __init__(self, run: RunView) -> None:
        super().__init__(run.matrix)
        self.run = run

    def clause_state(self, clause: PlannedClause) -> str:
        state = self.run.clause_states[clause.id]
        return state if clause.required or state != "pass" else "waived"

    def case_state(self, case: PlannedCase) -> str:
        return self.run.case_states[case.id]

    def row_state(self, clause: PlannedClause, row: Row) -> str:
        if row.case:
            return self.case_state(row.case)
        return self.run.band_state(clause.id) if row.kind == "band" else row.state

    def after_row(self, row: Row) -> str:
        trials = self.run.trials[row.case.id] if row.case else []
        return "".join(self._trial(result, len(trials) > 1) for result in trials)

    def rule_rows(self) -> list[str]:
        rows = []
        for clause, asserts, graded_on in self.view.rules:
            statuses = [verdict.status for _, verdict in self.run.standing[clause]]
            graded = sum(status in ("pass", *BROKEN) for status in statuses)
            held = f"held in {statuses.count('pass')} of {counted(graded, 'conversation')}"
            rows.append(
                f"<tr><th>{link(clause)}</th><td>{prose(asserts)}</td>"
                f"<td>{graded_on}<p>{badge(self.run.rule_state(clause))} {held}</p></td></tr>"
            )
        return rows

    def failure_rows(self) -> Iterator[str]:
        for result in self.run.run.results:
            if result.status in BROKEN and result.kind != "standing":
                broken = [graded for graded in result.checks if graded.verdict.status in BROKEN]
                yield self._failure(result.clause, result.status, result.case, _details(broken))
        for clause in dict.fromkeys([*self.run.standing, *self.run.findings]):
            if (state := self.run.rule_state(clause)) in BROKEN:
                yield self._failure(clause, state, "standing rule", self._breaches(clause))

    def band(self, band: Band) -> str:
        result = self.run.band(band.clause)
        verdict = result.checks[0].verdict if result else None
        said = verdict.detail if verdict else f"The band, {band.low}% to {band.high}%, was not evaluated."
        marker = ""
        if verdict and verdict.score is not None:
            marker = f'<b style="left:{verdict.score:.2%}">{verdict.score:.1%}</b>'
        return (
            f"<p>{link(band.clause)} {badge(self.run.band_state(band.clause))} {escape(said)}</p>"
            "<div class=scale aria-hidden=true>"
            f'<i style="left:{band.low:f}%;width:{band.high - band.low:f}%">'
            f"<span>{band.low}% to {band.high}%</span></i>{marker}</div>"
        )

    def _failure(self, clause: str, status: str, case: str, details: Iterable[str]) -> str:
        where = link(clause) if clause in self.run.clause_states else escape(clause or "the run")
        said = "".join(f"<p>{prose(detail)}</p>" for detail in details)
        return f"<tr><th>{where}</th><td>{badge(status)} {escape(case)}</td><td>{said}</td></tr>"

    def _breaches(self, clause: str) -> list[str]:
        cases = defaultdict(list)
        for case, verdict in self.run.standing[clause]:
            if verdict.status in BROKEN:
                cases[verdict.detail].append(case)
        findings = (graded for result in self.run.findings[clause] for graded in result.checks)
        return [f"{detail} (in {', '.join(ids)})" for detail, ids in cases.items()] or _details(findings)

    def _trial(self, result: Result, numbered: bool) -> str:
        crashed = result.transcript and result.transcript.error  # which every check would only repeat
        verdicts = [] if crashed else [(graded.expected, graded.verdict) for graded in result.checks]
        breaches = [
            (f"keeps {rule}", each) for rule, each in result.standing.items() if each.status in BROKEN
        ]
        graded = "".join(
            f"<p>{badge(self.run.current(verdict.status))} {prose(expected)}"
            f"{': ' * bool(verdict.detail)}{prose(verdict.detail)}</p>"
            for expected, verdict in verdicts + breaches
        )
        title = f"Transcript of trial {result.trial + 1}: {result.status}" if numbered else "Transcript"
        shown = " open" * (result.status != "pass" or bool(breaches))
        talk = lines(_conversation(result.transcript)) if result.transcript else ""
        body = f"<div><div>{talk}</div><div>{graded}</div></div>"
        return f"<details{shown}><summary>{title}</summary>{body}</details>"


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
