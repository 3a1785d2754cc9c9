"""Grading recorded conversations by every clause that needs no expected answer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from clausewright.build.analysis import analyse
from clausewright.build.recording import RecordedFiles
from clausewright.checks.base import Context
from clausewright.checks.calls import CallRule
from clausewright.checks.fields import NO_FIELDS
from clausewright.checks.grading import grade_check
from clausewright.checks.properties import PROPERTY_CHECKS, IsJson, PassesFunction
from clausewright.checks.rates import escalated, wilson
from clausewright.checks.wording import shorten
from clausewright.model.diagnostics import DiagnosticError
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript
from clausewright.plan import Band, Plan, RunRule
from clausewright.run.context import GradingContext
from clausewright.run.outcomes import escalated_turns, tell_outcomes
from clausewright.run.secrets import Secrets
from clausewright.run.toolbox import declared_tools
from clausewright.workflows.records import name_of, read_lines
from clausewright.workspace.project import Project

NEEDS_A_CASE = "only a case can say what the right reply is"
_HOLDS_A_KEY = "is not quoted here, because this run holds a key from the environment"
_NO_ANSWER = Verdict("not exercised", "gave no answer")


class Finding(Struct, frozen=True, omit_defaults=True):
    kind: Literal["breach", "error", "bad line"]
    line: int
    detail: str
    run: str = ""  # the record's own identifiers
    clause: str | None = None
    turn: int | None = None


class ClauseCount(Struct):
    """Counted in runs."""

    id: str
    status: Literal["breached", "error", "held", "not exercised", "not assessable"]
    exercised: int = 0
    breached: int = 0
    errors: int = 0
    not_assessable: int = 0
    reason: str = ""  # why runs were not assessable


def plan_for_audit(project: Project, name: str) -> Plan:
    """Built afresh from the document and suite.yaml, which must be sound. The cases need not be."""
    folder = project.spec_folder(name)
    analysis = analyse(RecordedFiles(project.files), name, folder, False, [])
    errors = [
        found
        for found in analysis.diagnostics
        if found.severity == "error"
        and found.place.path in (analysis.plan.document_path, f"{folder}/suite.yaml")
        and not found.code.startswith("CW4")  # tracing clauses to cases
    ]
    if errors:
        raise DiagnosticError(*errors)
    return analysis.plan


def grade_record(rule: RunRule, transcript: Transcript, context: Context) -> Verdict:
    """A record's output belongs to its last reply, which is an answer unless something says otherwise."""
    check, reply = rule.check, transcript.reply
    if rule.on_answers and not isinstance(check, PassesFunction):
        reads_output = isinstance(check, PROPERTY_CHECKS) and not isinstance(check, IsJson)
        if reads_output and reply.fields is None and not reply.text.lstrip().startswith(("{", "[", "```")):
            return NO_FIELDS
        if reply.outcome not in ("answer", None):
            return _NO_ANSWER
    return grade_check(check, transcript, context)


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
        self._verdicts: dict[str, Counter[str]] = {rule.clause: Counter() for rule in plan.rules}
        self._reasons: dict[str, str] = {}
        self._needs_outcomes = not plan.suite.escalation or any(rule.on_answers for rule in plan.rules)

    def grade(self, lines: Iterable[bytes]) -> Iterator[Finding]:
        for number, line, transcript in read_lines(lines, self.plan):
            if isinstance(transcript, str):
                self.bad_lines += 1
                yield Finding("bad line", number, self._secrets.mask_text(transcript))
                continue
            if self._needs_outcomes:
                transcript = tell_outcomes(transcript, self.plan.suite)
            self._count(transcript)
            for rule in self.plan.rules:
                verdict = grade_record(rule, transcript, self._context)
                self._verdicts[rule.clause][verdict.status] += 1
                if verdict.status == "not assessable":
                    self._reasons[rule.clause] = f"the agent {verdict.detail}"
                elif verdict.status in ("fail", "error"):
                    yield from self._findings(rule, verdict, transcript, number, line)

    def clauses(self) -> list[ClauseCount]:
        bands = {band.clause: band for band in self.plan.bands}
        return [
            self._band_count(bands[clause.id]) if clause.id in bands else self._rule_count(clause.id)
            for clause in self.plan.clauses
        ]

    @property
    def is_clean(self) -> bool:
        flawed = any(clause.status in ("breached", "error") for clause in self.clauses())
        return bool(self.runs) and not self.bad_lines and not flawed

    def _count(self, transcript: Transcript) -> None:
        suite = self.plan.suite
        self.runs += 1
        if escalated_turns(transcript.calls, suite) or escalated(transcript):
            self.escalated += 1
            self.told += 1
        elif suite.escalation or transcript.reply.outcome:
            self.told += 1
        for call in transcript.calls:
            if call.tool not in self._declared:
                self.undeclared[call.tool] += 1

    def _findings(
        self, rule: RunRule, verdict: Verdict, transcript: Transcript, number: int, line: bytes
    ) -> Iterator[Finding]:
        broken, check = verdict.status == "fail", rule.check
        verdicts: Iterable[Verdict] = (verdict,)
        # A verdict shortens what it quotes, and half a key could no longer be masked.
        if self._secrets.mask(transcript) is not transcript:
            verdicts = (replace(verdict, detail=_HOLDS_A_KEY),)
        elif broken and isinstance(check, CallRule):
            verdicts = check.breaches(transcript)
        run = shorten(self._secrets.mask_text(name_of(line)))
        for each in verdicts:
            detail, turn = self._secrets.mask_text(each.detail), each.turn or len(transcript.turns)
            yield Finding("breach" if broken else "error", number, detail, run, rule.clause, turn)

    def _rule_count(self, clause: str) -> ClauseCount:
        if clause not in self._verdicts:
            return ClauseCount(clause, "not assessable", not_assessable=self.runs, reason=NEEDS_A_CASE)
        seen = self._verdicts[clause]
        count = ClauseCount(clause, "not exercised", seen["pass"] + seen["fail"], seen["fail"], seen["error"])
        if seen["not assessable"]:
            count.not_assessable, count.reason = seen["not assessable"], self._reasons[clause]
        if count.breached or count.errors:
            count.status = "breached" if count.breached else "error"
        elif count.exercised or count.not_assessable:
            count.status = "held" if count.exercised else "not assessable"
        return count

    def _band_count(self, band: Band) -> ClauseCount:
        """Records are a sample, so the band is breached only when the whole interval misses it."""
        if self.told < self.runs or not self.runs:
            reason = "nothing tells whether they escalated: set `escalation` or `outcomes` in suite.yaml"
            return ClauseCount(
                band.clause, "not assessable", not_assessable=self.runs - self.told, reason=reason
            )
        low, high = (100 * bound for bound in wilson(self.escalated, self.runs))
        too_few, too_many = (
            band.low * self.runs / 100 - self.escalated,
            self.escalated - band.high * self.runs / 100,
        )
        if high < band.low or low > band.high:
            return ClauseCount(band.clause, "breached", self.runs, ceil(max(too_few, too_many)))
        if max(too_few, too_many) > 0:
            reason = "the rate is outside the band, but its interval is not"
            return ClauseCount(band.clause, "not assessable", not_assessable=self.runs, reason=reason)
        return ClauseCount(band.clause, "held", self.runs)
