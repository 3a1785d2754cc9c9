"""A shadow window, as `shadow` prints it."""

from clausewright.history import wording
from clausewright.history.tables import text_table
from clausewright.history.windows import FROM_LOG
from clausewright.model.wording import counted
from clausewright.workflows.shadowing.assessment import Assessment

_ROWS = 20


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
