"""A recorded run, laid over the matrix of the spec as it stands now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from clausewright.model.results import Result, Run, Verdict
from clausewright.model.wording import counted
from clausewright.plan import PlannedCase
from clausewright.render.matrix_view import Entry, MatrixView

_WORST_FIRST = ("fail", "error", "uncovered", "missing", "skeleton", "stale", "not run", "outdated", "pass")
BROKEN = ("fail", "error")


class RunView:
    def __init__(self, matrix: MatrixView, run: Run, changes: Sequence[str]) -> None:
        """`changes` names what has changed since the run. With any, nothing counts as a pass."""
        self.matrix, self.run, self.changes = matrix, run, changes
        self.trials: defaultdict[str, list[Result]] = defaultdict(list)
        self.standing: defaultdict[str, list[tuple[str, Verdict]]] = defaultdict(list)
        self.findings: defaultdict[str, list[Result]] = defaultdict(list)  # by clause
        for result in run.results:
            is_case = result.case in matrix.asserts
            (self.trials[result.case] if is_case else self.findings[result.clause]).append(result)
            for clause, verdict in result.standing.items():
                self.standing[clause].append((result.case, verdict))
        self._must_be_exercised = {rule.clause for rule in matrix.plan.rules if rule.must_be_exercised}
        self.case_states = {case.id: self._case_state(case) for case in matrix.plan.cases}
        self.clause_states = {entry.clause.id: self._clause_state(entry) for entry in matrix.entries}

    @property
    def caveats(self) -> list[str]:
        """Why this run cannot vouch for the agent, even where nothing in it failed."""
        end, caveats = self.run.end, []
        if self.changes:
            caveats.append(f"Changed since this run: {', '.join(self.changes)}. Its passes no longer count.")
        if end is None:
            caveats.append("The run was killed, or is still going.")
        elif end.partial:
            caveats.append("The run was of only a part of the suite.")
        if not self.matrix.complete:
            caveats.append(f"The spec is incomplete: {self.matrix.score}.")
        if self.run.header.agent:
            caveats.append(f"The run was of {self.run.header.agent}, not of the agent that suite.yaml names.")
        return caveats

    @property
    def verdict(self) -> str:
        states = {*self.clause_states.values(), *(result.status for result in self.run.results)}
        end = self.run.end
        if states.intersection(BROKEN) or (end and not end.green and not end.partial):
            return "Failed"
        return "Passed" if states == {"pass"} and not self.caveats else "Not proven"

    @property
    def score(self) -> str:
        passed = sum(state == "pass" for state in self.clause_states.values())
        return f"{passed:,} of {counted(len(self.clause_states), 'clause')} passed"

    @property
    def tally(self) -> str:
        counts = Counter(self.case_states.values())
        shown = [state for state in reversed(_WORST_FIRST) if counts[state] or state in ("pass", *BROKEN)]
        return f"Of {counted(len(self.case_states), 'case')}: {', '.join(f'{counts[s]} {s}' for s in shown)}."

    def band(self, clause: str) -> Result | None:
        return next((result for result in self.findings[clause] if result.kind == "band"), None)

    def band_state(self, clause: str) -> str:
        result = self.band(clause)
        return self.current(result.status) if result else "not run"

    def rule_state(self, clause: str) -> str:
        """From the replies as well as the finding, which a killed run never reached."""
        statuses: list[str] = [result.status for result in self.findings[clause] if result.kind == "standing"]
        statuses += [verdict.status for _, verdict in self.standing[clause] if verdict.status in _WORST_FIRST]
        return self.current(_worst(statuses)) if statuses else "not exercised"

    def held(self, clause: str) -> str:
        statuses = [verdict.status for _, verdict in self.standing[clause]]
        graded = sum(status in ("pass", *BROKEN) for status in statuses)
        return f"held in {statuses.count('pass'):,} of {counted(graded, 'conversation')}"

    def current(self, status: str) -> str:
        return "outdated" if status == "pass" and self.changes else status

    def _case_state(self, case: PlannedCase) -> str:
        statuses: list[str] = [result.status for result in self.trials[case.id]]
        if len(statuses) < (1 if case.test else self.matrix.plan.suite.repeats):
            statuses.append("not run")
        return self.current(_worst(statuses)) if case.state == "filled" else case.state

    def _clause_state(self, entry: Entry) -> str:
        clause = entry.clause
        states = [self.case_states[row.case] for row in entry.rows if row.case]
        states += [self.band_state(clause.id) for row in entry.rows if row.kind == "band"]
        states += [result.status for result in self.findings[clause.id]]
        if (state := self.rule_state(clause.id)) in BROKEN:
            states.append(state)
        elif state == "not exercised" and clause.id in self._must_be_exercised:
            states.append("not run")
        return self.current(_worst([*states, "pass" if clause.covered else "uncovered"]))


def _worst(states: Iterable[str]) -> str:
    return min(states, key=_WORST_FIRST.index)
