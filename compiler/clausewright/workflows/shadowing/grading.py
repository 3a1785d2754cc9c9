"""Grading both sides of a shadow window by the checks that need no expected answer."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from clausewright.checks import IsStamped, Judged, properties
from clausewright.checks.grading import grade_rule
from clausewright.history.windows import FROM_LOG, Output, Ruling, Window
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan, RunRule
from clausewright.run.context import GradingContext
from clausewright.workflows.logs.grading import grade_record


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
