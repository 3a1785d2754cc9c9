"""Grading recorded conversations by every clause that needs no expected answer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from clausewright.checks.approvals import OnlyWithApproval
from clausewright.checks.calls import CallRule
from clausewright.checks.properties import PassesFunction
from clausewright.checks.rates import escalated, wilson
from clausewright.checks.wording import shorten
from clausewright.model.results import CheckStatus, Verdict
from clausewright.model.transcript import Transcript
from clausewright.plan import Band, Plan, RunRule
from clausewright.run.context import GradingContext
from clausewright.run.outcomes import tell_outcomes
from clausewright.run.secrets import Secrets
from clausewright.run.toolbox import declared_tools
from clausewright.workflows.logs.grading import grade_record, reads_the_answer
from clausewright.workflows.logs.records import identifiers_in, parse_records

ClauseStatus = Literal["breached", "error", "held", "not assessable", "not exercised"]
NEEDS_A_CASE = "only a case can say what the right reply is"
_HOLDS_A_KEY = "is not quoted here, because this run holds a key from the environment"


class Finding(Struct, frozen=True, omit_defaults=True):
    kind: Literal["breach", "error", "bad line"]
    line: int
    detail: str
    run: str = ""  # the record's own identifiers
    clause: str | None = None
    turn: int | None = None


class ClauseCount(Struct, frozen=True):
    """Counted in runs."""

    id: str
    status: ClauseStatus
    exercised: int = 0
    breached: int = 0
    errors: int = 0
    not_assessable: int = 0
    reason: str = ""  # why runs were not assessable


@dataclass(slots=True)
class _Tally:
    """One clause's verdicts so far."""

    statuses: dict[str, int] = field(default_factory=lambda: dict.fromkeys(get_args(CheckStatus), 0))
    lacking: str = ""  # what the last run that was not assessable lacked

    def as_count(self, clause: str) -> ClauseCount:
        passed, failed, errors, unassessed = (
            self.statuses[status] for status in ("pass", "fail", "error", "not assessable")
        )
        worst_first: dict[ClauseStatus, int] = {
            "breached": failed,
            "error": errors,
            "held": passed,
            "not assessable": unassessed,
        }
        status: ClauseStatus = next((each for each, runs in worst_first.items() if runs), "not exercised")
        reason = f"the agent {self.lacking}" if unassessed else ""
        return ClauseCount(clause, status, passed + failed, failed, errors, unassessed, reason)


def _exercised_by(rule: RunRule) -> str | None:
    """The tool that a run must call for a Conduct rule to apply."""
    check = rule.check
    return check.tool if isinstance(check, CallRule) and not isinstance(check, OnlyWithApproval) else None


class Audit:
    """Holds counts alone, so that memory stays flat however long the file is."""

    def __init__(self, root: str, plan: Plan) -> None:
        self.plan = plan
        self.runs = self.bad_lines = self.escalated = 0
        self.told = 0  # runs of which it is known whether they escalated
        self.undeclared: Counter[str] = Counter()
        self._context = GradingContext(root, plan)
        self._secrets = Secrets(plan.suite)
        self._declared = frozenset(declared_tools(plan))
        self._tallies = {rule.clause: _Tally() for rule in plan.rules}
        self._rules = [(rule, _exercised_by(rule), self._tallies[rule.clause]) for rule in plan.rules]
        # Looking for phrases costs more than reading the line, so it waits until a rule needs it.
        self._needs_phrases = not plan.suite.escalation or any(map(reads_the_answer, plan.rules))
        self._without_phrases = replace(plan.suite, outcomes={})

    def grade(self, lines: Iterable[bytes]) -> Iterator[Finding]:
        for number, line, transcript in parse_records(lines, self.plan):
            if isinstance(transcript, str):
                self.bad_lines += 1
                yield Finding("bad line", number, self._secrets.mask_text(transcript))
                continue
            if faults := self._grade_run(transcript):
                yield from self._findings(faults, transcript, number, line)

    def clauses(self) -> list[ClauseCount]:
        counts = {clause: tally.as_count(clause) for clause, tally in self._tallies.items()}
        counts |= {band.clause: self._band_count(band) for band in self.plan.bands}
        return [
            counts.get(clause.id) or self._unassessed(clause.id, NEEDS_A_CASE) for clause in self.plan.clauses
        ]

    @property
    def is_clean(self) -> bool:
        flawed = any(clause.status in ("breached", "error") for clause in self.clauses())
        return bool(self.runs) and not self.bad_lines and not flawed

    def _grade_run(self, transcript: Transcript) -> list[tuple[RunRule, Verdict]]:
        """Counts the run, and returns the rules that it broke or that could not grade it."""
        suite = self.plan.suite
        called = {call.tool for call in transcript.calls}
        if self._needs_phrases:
            transcript = tell_outcomes(transcript, suite)
        elif suite.escalation and suite.escalation.tool in called:
            transcript = tell_outcomes(transcript, self._without_phrases)
        self._count(transcript, called)
        faults = []
        for rule, tool, tally in self._rules:
            if tool and tool not in called:
                continue
            verdict = grade_record(rule, transcript, self._context)
            if verdict.status == "not assessable" and isinstance(rule.check, PassesFunction):
                verdict = grade_record(rule, tell_outcomes(transcript, suite), self._context)
            tally.statuses[verdict.status] += 1
            if verdict.status == "not assessable":
                tally.lacking = verdict.detail
            elif verdict.status in ("fail", "error"):
                faults.append((rule, verdict))
        return faults

    def _count(self, transcript: Transcript, called: set[str]) -> None:
        self.runs += 1
        if escalated(transcript):
            self.escalated += 1
            self.told += 1
        elif self.plan.suite.escalation or transcript.reply.outcome:
            self.told += 1
        if unknown := called - self._declared:
            self.undeclared.update(call.tool for call in transcript.calls if call.tool in unknown)

    def _findings(
        self, faults: list[tuple[RunRule, Verdict]], transcript: Transcript, number: int, line: bytes
    ) -> Iterator[Finding]:
        run = shorten(self._secrets.mask_text(identifiers_in(line)))
        # A verdict shortens what it quotes, and half a key could no longer be masked.
        holds_a_key = self._secrets.mask(transcript) is not transcript
        for rule, verdict in faults:
            broken = verdict.status == "fail"
            verdicts: Iterable[Verdict] = (verdict,)
            if holds_a_key:
                verdicts = (replace(verdict, detail=_HOLDS_A_KEY),)
            elif broken and isinstance(rule.check, CallRule):
                verdicts = rule.check.breaches(transcript)
            last = len(transcript.turns) if reads_the_answer(rule) else None
            for each in verdicts:
                detail, turn = self._secrets.mask_text(each.detail), each.turn or last
                yield Finding("breach" if broken else "error", number, detail, run, rule.clause, turn)

    def _band_count(self, band: Band) -> ClauseCount:
        """Records are a sample, so the band is breached only when the whole interval misses it."""
        if self.told < self.runs or not self.runs:
            reason = "nothing tells whether every run escalated: set `escalation` or `outcomes` in suite.yaml"
            return self._unassessed(band.clause, reason)
        low, high = (100 * bound for bound in wilson(self.escalated, self.runs))
        missed_by = ceil(abs(band.excess(self.escalated, self.runs)))
        if missed_by and low <= band.high and high >= band.low:
            return self._unassessed(band.clause, "the rate is outside the band, but its interval is not")
        return ClauseCount(band.clause, "breached" if missed_by else "held", self.runs, missed_by)

    def _unassessed(self, clause: str, reason: str) -> ClauseCount:
        return ClauseCount(clause, "not assessable", not_assessable=self.runs, reason=reason)
