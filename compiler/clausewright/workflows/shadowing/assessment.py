"""Where a shadow window shows the candidate to be worse than the live version, and where better."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clausewright.checks.rates import escalated
from clausewright.history import wording
from clausewright.history.approvals import ApprovalRate, rate_of, read_approvals
from clausewright.history.comparison import Comparison, CriterionChange, compare
from clausewright.history.scorecard import Scorecard, marks_by_case, scorecard
from clausewright.history.windows import Output, Window, read_pairs
from clausewright.model.results import Graded
from clausewright.plan import Plan
from clausewright.workflows.shadowing.grading import Grader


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
