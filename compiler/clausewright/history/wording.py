"""How marks, moves and runs are put into words, the same in every command."""

from collections.abc import Iterator
from itertools import islice

from clausewright.history.comparison import Comparison
from clausewright.history.scorecard import Mark
from clausewright.model.results import RunEnd
from clausewright.model.wording import counted

CRITERION_COLUMNS = ("criterion", "mean before", "mean after", "change", "failures before", "failures after")
MOVE_COLUMNS = ("change", "case", "criterion", "before", "after")


def run_state(end: RunEnd | None) -> str:
    """Only a whole run is ever called green."""
    if end is None:
        return "unfinished"
    return "red" if not end.green else "partial" if end.partial else "green"


def share(count: int, total: int) -> str:
    return f"{count:,}/{total:,} ({count / total:.0%})" if total else "0/0"


def mean(mark: Mark) -> str:
    return "-" if mark.mean is None else f"{mark.mean:.2f}"


def mean_change(before: Mark, after: Mark) -> str:
    if before.mean is None or after.mean is None or before.mean == after.mean:
        return ""
    change = after.mean - before.mean
    return f"{change:+.2f}" if abs(change) >= 0.005 else f"{change:+.6f}".rstrip("0")


def failures(mark: Mark) -> str:
    errors = f" ({counted(mark.errors, 'error')})" if mark.errors else ""
    return f"{mark.failures:,}/{mark.graded:,}{errors}"


def outcome(mark: Mark | None) -> str:
    if mark is None:
        return "-"
    trials = f" ({mark.passed}/{mark.graded} passed)" if mark.failures and mark.graded > 1 else ""
    return mark.status + trials + (f", score {mean(mark)}" if mark.scored else "")


def criterion_rows(comparison: Comparison) -> list[tuple[str, ...]]:
    return [
        (name, mean(before), mean(after), mean_change(before, after), failures(before), failures(after))
        for name, before, after in comparison.criteria
    ]


def move_rows(comparison: Comparison, limit: int | None) -> tuple[list[tuple[str, ...]], int]:
    """The worst rows, and how many were left out."""

    def rows() -> Iterator[tuple[str, ...]]:
        for move in comparison.moves:
            change = (move.criterion or "(all)", outcome(move.before), outcome(move.after))
            if move.movement == "added" and move.criterion is None:
                change = ("(all)", "-", "pass")
            yield from ((move.movement, case, *change) for case in move.cases)

    shown = list(islice(rows(), limit))
    return shown, sum(len(move.cases) for move in comparison.moves) - len(shown)
