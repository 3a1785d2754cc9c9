"""Agents that read one threshold a unit off, and keep every other clause."""

from collections.abc import Iterator

from clausewright.checks.base import Context
from clausewright.checks.edits import with_call, with_reply, without_calls
from clausewright.clauses.kinds import trigger_of
from clausewright.conditions.formula import Formula, all_of, join, negate, settle, to_formula
from clausewright.conditions.points import Points, to_points, to_text
from clausewright.conditions.search import TooTangledError
from clausewright.conditions.shifts import shifted
from clausewright.model.forms import Allow, Escalate
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan, PlannedClause
from clausewright.trace.rivals import Rivalry
from clausewright.workflows.mutating.mutants import Mutant, Played, attempt


class Thresholds:
    def __init__(self, plan: Plan, context: Context) -> None:
        self._inputs = plan.inputs
        self._context = context
        self._rivalry = Rivalry(((each.id, each.form) for each in plan.clauses), plan.inputs, plan.actions)

    def moved(self, clause: PlannedClause, played: list[Played]) -> Iterator[Mutant]:
        condition = trigger_of(clause.form)
        if condition is None:
            return
        right = to_formula(condition, self._inputs)
        facts = [to_points(each.transcript.facts, self._inputs) for each in played]
        for change, misread in shifted(condition, self._inputs):
            wrong = to_formula(misread, self._inputs)
            changed = (
                Played(case, self._decided(verdict, clause, transcript, points))
                for (case, transcript), points in zip(played, facts, strict=True)
                if isinstance(verdict := settle(wrong, points), bool) and verdict != settle(right, points)
            )
            mutant = attempt(f"is one unit off, with {change}", changed, "", self._context)
            if mutant.fate == "survived":
                differ = join(False, (all_of(right, negate(wrong)), all_of(wrong, negate(right))))
                yield from self._if_it_matters(mutant, clause, differ)
            else:
                yield mutant

    def _decided(
        self, verdict: bool, clause: PlannedClause, transcript: Transcript, points: Points
    ) -> Transcript:
        """What an agent does that finds the clause's condition true, or false."""
        rival = self._rivalry.rivals_of(clause.id, False).applying(points)
        if isinstance(clause.form, Allow):
            if not verdict:
                return without_calls(transcript, clause.form.tool)
            return transcript if rival else with_call(transcript, clause.form.tool)
        if rival and not verdict and isinstance(other := self._rivalry.forms[rival], Escalate):
            return with_reply(transcript, text=f"Escalated to {other.who}.") if other.who else transcript
        return with_reply(transcript, outcome="escalate" if verdict else "answer", escalated_to=None)

    def _if_it_matters(self, survivor: Mutant, clause: PlannedClause, differ: Formula) -> Iterator[Mutant]:
        """Nothing, where other clauses make the two agents behave alike everywhere."""
        rivals = self._rivalry.rivals_of(clause.id, False)
        try:
            points = rivals.avoiding(differ, rivals.values_around(differ))
        except TooTangledError:
            yield Mutant(
                survivor.misbehaviour, "unproven", note="No case tells them apart, and perhaps none can."
            )
            return
        if points is not None:
            facts = ", ".join(
                f"{name}: {to_text(points[name], self._inputs[name])}" for name in sorted(points)
            )
            yield Mutant(
                survivor.misbehaviour, "survived", note=f"No case tells them apart. Add one with {{{facts}}}."
            )
