"""What one suite's run has shown so far."""

from collections import defaultdict

from msgspec.structs import replace

from clausewright.model.results import Result, Status, Verdict, worst_status
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.toolbox import LateCall


class RuleTally:
    """A standing rule, over the replies of a run."""

    def __init__(self) -> None:
        self.exercised = 0
        self.breaches: list[tuple[Result, Verdict]] = []
        self.errors: list[tuple[Result, Verdict]] = []

    def add(self, result: Result, verdict: Verdict) -> None:
        has_reply = not (result.transcript and result.transcript.error)
        self.exercised += verdict.status in ("pass", "fail")
        if verdict.status == "fail":
            self.breaches.append((result, verdict))
        elif verdict.status in ("error", "not assessable") and has_reply:
            self.errors.append((result, verdict))


class Tally:
    def __init__(self, plan: Plan | None) -> None:
        self.plan = plan
        self.collected = 0
        self.ran = 0  # tests, of which a case has one or, if hand-written, any number
        self.blocked: str | None = None
        self.late_calls: list[LateCall] = []
        self.by_case: dict[str, list[Result]] = defaultdict(list)
        self.rules = {rule.clause: RuleTally() for rule in (plan.rules if plan else ()) if rule.standing}

    def add(self, result: Result) -> Result:
        """Returns it with a trial number that no other result of its case has."""
        earlier = self.by_case[result.case]
        if result.trial != len(earlier):
            result = replace(result, trial=len(earlier))
        earlier.append(result)
        for clause, verdict in result.standing.items():
            self.rules.setdefault(clause, RuleTally()).add(result, verdict)
        return result

    def results(self) -> list[Result]:
        return [result for results in self.by_case.values() for result in results]

    def statuses(self) -> dict[str, Status]:
        return {
            case: worst_status([each.status for each in results]) for case, results in self.by_case.items()
        }

    def not_run(self) -> list[str]:
        """The ids of planned cases with no result."""
        return [case.id for case in self.plan.cases if case.id not in self.by_case] if self.plan else []

    def is_partial(self) -> bool:
        return bool(self.blocked or self.not_run()) or self.ran < self.collected

    def replies(self) -> list[Transcript]:
        """An error is no reply."""
        return [each.transcript for each in self.results() if each.transcript and not each.transcript.error]
