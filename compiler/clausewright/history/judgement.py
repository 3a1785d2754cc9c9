"""What the gate found, and its report."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from clausewright.history import wording
from clausewright.history.comparison import Comparison
from clausewright.history.concessions import Concession
from clausewright.history.markdown import code, row
from clausewright.history.recording import run_path
from clausewright.model.results import Run
from clausewright.render.environment import environment

_ROWS = 25  # of each table, which keeps the report inside GitHub's limit for a comment
_HARMLESS = ("better", "fixed", "added")


@dataclass
class Judgement:
    """`blockers` and `notices` are Markdown."""

    spec: str
    blockers: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    against: str = ""
    run: Run | None = None
    comparison: Comparison = field(default_factory=lambda: Comparison([], []))
    concessions: list[Concession] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # why each case exists, where it says
    moved: bool = False  # in some way that no case shows

    @property
    def passed(self) -> bool:
        return self.run is not None and not self.blockers

    def compare_models(self, role: str, before: list[str], after: list[str]) -> None:
        """By the ids that the provider reported, which an alias does not hide."""
        if before and after and before != after:
            self.moved = True
            was, now = (", ".join(map(code, models)) for models in (before, after))
            self.notices.append(f"The {role} changed: it was {was}, and is now {now}.")


def gate_report(judgement: Judgement) -> str:
    return _report(judgement, "✅ Gate passed" if judgement.passed else "❌ Gate blocked")


def drift_report(judgement: Judgement) -> str:
    moved = judgement.moved or any(move.movement != "added" for move in judgement.comparison.moves)
    verdict = "⚠️ Drifted, but still passing" if moved else "✅ No drift"
    return _report(judgement, verdict if judgement.passed else "❌ Drift check failed")


def _report(judgement: Judgement, verdict: str) -> str:
    run = judgement.run
    clauses = _by_clause(run) if run else {}
    moves, more_moves = _moves(judgement)
    concessions = sorted(judgement.concessions, key=lambda each: each.reason is not None)
    return (
        environment()
        .get_template("gate.md.j2")
        .render(
            verdict=verdict,
            judgement=judgement,
            record=run and run_path(run.header.spec, run.header.id),
            bands=[r.checks[0].verdict.detail for r in run.results if r.kind == "band"] if run else [],
            moves=moves,
            more_moves=more_moves,
            concessions=concessions,
            failing_clauses=[(id, counts) for id, counts in clauses.items() if counts.keys() != {"pass"}],
            passing_clauses=[(id, counts) for id, counts in clauses.items() if counts.keys() == {"pass"}],
            most=_ROWS,
            code=code,
            row=row,
            wording=wording,
        )
    )


def _by_clause(run: Run) -> dict[str, Counter[str]]:
    """Each trial counts, and so does a standing rule or a band that was broken."""
    clauses: dict[str, Counter[str]] = defaultdict(Counter)
    for result in run.results:
        if result.clause and (result.status != "pass" or result.kind not in ("standing", "band")):
            clauses[result.clause][result.status] += 1
    return dict(sorted(clauses.items(), key=lambda item: [int(n) for n in re.findall("[0-9]+", item[0])]))


def _moves(judgement: Judgement) -> tuple[list[str], int]:
    """The worst changes and, however many those are, some of the good ones: a trade shows both sides."""
    details = dict(_details(judgement.run)) if judgement.run else {}
    criteria, moves = judgement.comparison
    rows, left_out = [], 0
    for harmless in (False, True):
        part = Comparison(criteria, [move for move in moves if (move.movement in _HARMLESS) == harmless])
        shown, more = wording.move_rows(part, _ROWS)
        left_out += more
        for movement, case, criterion, before, after in shown:
            what = code(details.get((case, criterion)) or judgement.notes.get(case, ""))
            result = after if before == "-" else f"{before} → {after}"
            label = f"**{movement}**" if movement in ("regressed", "new failure") else movement
            rows.append(row(label, code(case), code(criterion), result, what))
    return rows, left_out


def _details(run: Run) -> Iterator[tuple[tuple[str, str], str]]:
    for result in reversed(run.results):
        for check in reversed(result.checks):
            if check.verdict.status in ("fail", "error"):
                yield (result.case, check.criterion), check.verdict.detail or check.expected
