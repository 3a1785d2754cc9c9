"""Grading both sides of a shadow window by the checks that need no expected answer, and comparing them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from clausewright.checks import IsStamped, Judged, properties
from clausewright.checks.grading import grade_rule
from clausewright.checks.rates import escalated
from clausewright.history import wording
from clausewright.history.approvals import ApprovalRate, rate_of, read_approvals
from clausewright.history.comparison import Comparison, CriterionChange, compare
from clausewright.history.scorecard import Scorecard, marks_by_case, scorecard
from clausewright.history.tables import text_table
from clausewright.history.windows import FROM_LOG, Output, Ruling, Window, read_pairs
from clausewright.model.results import Graded, Verdict
from clausewright.model.transcript import Transcript
from clausewright.model.wording import counted
from clausewright.plan import Plan, RunRule
from clausewright.run.context import GradingContext
from clausewright.workflows.audit import grade_record

_ROWS = 20


class Grader:
    """Both sides get the candidate's checks, so that neither is held to an easier standard."""

    def __init__(self, root: str, plan: Plan, window: Window) -> None:
        self._plan, self._window = plan, window
        self._context = GradingContext(root, plan)
        self.rules = [*plan.rules, *_unbound_properties(plan), *_rubrics(plan)]

    def live(self, transcript: Transcript) -> Output:
        return self._grade(transcript, self._window.live_document, self._window.live_source == FROM_LOG)

    def candidate(self, transcript: Transcript) -> Output:
        return self._grade(transcript, self._plan.version, logged=False)

    def _grade(self, transcript: Transcript, document_version: str, logged: bool) -> Output:
        replied = Verdict("error", transcript.error) if transcript.error else Verdict("pass")
        rulings = [Ruling("", "replies", replied)]
        for rule in self.rules:
            if isinstance(rule.check, IsStamped):
                rule = replace(rule, check=replace(rule.check, version=document_version))
            rulings.append(Ruling(rule.clause, rule.check.criterion, self._verdict(rule, transcript, logged)))
        return Output(transcript, rulings)

    def _verdict(self, rule: RunRule, transcript: Transcript, logged: bool) -> Verdict:
        if transcript.turns and (logged or transcript.reply.outcome is None):
            verdict = grade_record(rule, transcript, self._context)
        else:
            verdict = grade_rule(rule.check, rule.on_answers, transcript, self._context)
        # A log may have left an answer's fields out. The harness saw all that there was.
        if verdict.status == "not assessable" and rule.on_answers and not (logged or transcript.reply.fields):
            return replace(verdict, status="fail")
        return verdict


def _unbound_properties(plan: Plan) -> Iterator[RunRule]:
    bound = {rule.check.criterion for rule in plan.rules}
    for name, declared in plan.suite.properties.items():
        if name not in bound and not properties.needs_expected_answer(declared):
            with suppress(ValueError):  # it needs something that only a case can tell it
                yield RunRule("", properties.bind(name, declared, {}, plan.folder), on_answers=True)


def _rubrics(plan: Plan) -> list[RunRule]:
    """Those that cases use, on which the judge has been calibrated."""
    used = {check.name: check for case in plan.cases for check in case.checks if isinstance(check, Judged)}
    return [RunRule("", check, on_answers=True) for check in used.values()]


class Assessment(NamedTuple):
    window: Window
    seen: int
    size: int
    comparison: Comparison
    outcomes: tuple[Counter[str], Counter[str]]
    approval_rate: ApprovalRate | None
    worse: list[str]
    better: list[str]


def assess(root: str, plan: Plan, window: Window) -> Assessment:
    """Grades the stored outputs again, so that no verdict outlives the data or schema that gave it."""
    pairs, grader = read_pairs(root, window), Grader(root, plan, window)
    live = {id: grader.live(pair.live.transcript) for id, pair in pairs.items()}
    candidate = {id: grader.candidate(pair.candidate.transcript) for id, pair in pairs.items()}
    comparison = compare(_scorecard(live), _scorecard(candidate))
    on_answers = {_label(rule.clause, rule.check.criterion) for rule in grader.rules if rule.on_answers}
    worse = [_stated(change) for change in comparison.criteria if _is_worse(change, on_answers)]
    better = [
        _stated(change) for change in comparison.criteria if change.after.failures < change.before.failures
    ]
    approvals = read_approvals(root, plan.name)
    return Assessment(
        window,
        len(pairs),
        plan.suite.shadow.window,
        comparison,
        (_outcomes(live), _outcomes(candidate)),
        rate_of(approvals[id] for id in pairs if id in approvals),
        [*worse, *_out_of_band(plan, live, candidate)],
        better,
    )


def shadow_report(assessment: Assessment) -> str:
    window = assessment.window
    source = "the log" if window.live_source == FROM_LOG else f"commit {window.live_source[:10]}"
    state = (
        "The window is full." if assessment.seen >= assessment.size else "Run this again with more requests."
    )
    live, candidate = assessment.outcomes
    moves, left_out = wording.move_rows(assessment.comparison, _ROWS)
    columns = ("check", "live mean", "candidate mean", "change", "live failures", "candidate failures")
    parts = [
        f"Live {window.live_version} (from {source}) and candidate {window.candidate_version}: "
        f"{assessment.seen:,} of {counted(assessment.size, 'request')}. {state}",
        text_table(columns, wording.criterion_rows(assessment.comparison)),
        text_table(
            ("outcome", "live", "candidate"), ((o, live[o], candidate[o]) for o in sorted(live | candidate))
        ),
        text_table(("change", "request", "check", "live", "candidate"), moves)
        if moves
        else "No verdict differs.",
        *([f"… and {left_out:,} more, in the table shadow_runs."] if left_out else []),
        "\n".join(f"Worse: {each}" for each in assessment.worse) or "No check is worse.",
        f"First-pass approvals in the window: {assessment.approval_rate or 'none imported'}.",
    ]
    return "\n\n".join(parts)


def _label(clause: str, criterion: str) -> str:
    """Two clauses may share a criterion, and a gain on one must not hide a loss on the other."""
    return f"{criterion} ({clause})" if clause else criterion


def _scorecard(outputs: dict[str, Output]) -> Scorecard:
    graded = (
        (id, (Graded(_label(each.clause, each.criterion), "", each.verdict) for each in output.rulings))
        for id, output in outputs.items()
    )
    return scorecard(marks_by_case(graded))


def _is_worse(change: CriterionChange, on_answers: set[str]) -> bool:
    name, live, candidate = change
    if candidate.mean is None:  # never answering is no way to pass
        return name in on_answers and live.passed > 0
    lower_score = (live.scored or candidate.scored) and candidate.mean < (live.mean or 0)
    # By share too, or a candidate that answers less often could fail every time that it does.
    return candidate.failures > live.failures or candidate.failure_rate > live.failure_rate or lower_score


def _stated(change: CriterionChange) -> str:
    name, live, candidate = change
    if not candidate.graded:
        return f"{name}: the candidate gave no answer that it could be checked on"
    means = f", mean {wording.mean_change(live, candidate)}" if live.scored or candidate.scored else ""
    return f"{name}: failures went from {wording.failures(live)} to {wording.failures(candidate)}{means}"


def _outcomes(outputs: dict[str, Output]) -> Counter[str]:
    transcripts = (output.transcript for output in outputs.values())
    return Counter("error" if each.error else each.reply.outcome or "not told" for each in transcripts)


def _out_of_band(plan: Plan, live: dict[str, Output], candidate: dict[str, Output]) -> Iterator[str]:
    """Real traffic may put both outside the band. The candidate is worse if it is further out."""
    total = len(live)
    was, now = (sum(escalated(output.transcript) for output in side.values()) for side in (live, candidate))
    for band in plan.bands:
        if abs(band.excess(now, total)) > abs(band.excess(was, total)):
            yield (
                f"escalation rate ({band.clause}): went from {wording.share(was, total)} to "
                f"{wording.share(now, total)}, and the band is {band}"
            )
