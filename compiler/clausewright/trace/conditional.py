"""Clauses with a condition: which boundaries their cases must show, given the other clauses."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from clausewright.clauses.kinds import Fault
from clausewright.clauses.problems import CONSTANT_CONDITION, DEAD_COMPARISON, HIDDEN_BOUNDARY
from clausewright.conditions.boundaries import Side, fewest_groups, sides
from clausewright.conditions.formula import Formula, all_of, negate, settle, tests_in, to_formula
from clausewright.conditions.points import Points, to_text
from clausewright.conditions.search import candidates, solve
from clausewright.conditions.text import name_of, names_in, show
from clausewright.model.conditions import Condition
from clausewright.model.document import Clause
from clausewright.model.inputs import InputType
from clausewright.trace.rivals import Rivalry


class Goal(NamedTuple):
    text: str
    formula: Formula
    clear: bool = True  # only a case to which no rival applies can serve it


class Conditional:
    def __init__(
        self, clause: Clause, condition: Condition, inputs: dict[str, InputType], rivalry: Rivalry
    ) -> None:
        self.clause = clause
        self.condition = condition
        self.inputs = inputs
        self.rivals = {verdict: rivalry.rivals_of(clause.id, verdict) for verdict in (True, False)}
        self.formula = to_formula(condition, inputs)
        self.sides = list(sides(condition, inputs))
        self.faults = list(self._dead_parts())
        names = names_in(condition)
        # A skeleton gives every input of the condition, so that its scenario leaves nothing to guess.
        self._defaults = {name: candidates(self.formula, name, inputs[name])[0] for name in names}
        self._assumed = self.rivals[False].values_around(self.formula) | self._defaults

    def _dead_parts(self) -> Iterator[Fault]:
        for verdict, word in ((True, "never"), (False, "always")):
            if not any(side.possible and side.verdict == verdict for side in self.sides) and (
                solve(self._verdict_is(verdict), self.inputs) is None
            ):
                message = f"the condition of {self.clause.id} is {word} true"
                yield Fault(CONSTANT_CONDITION, "`", message, "Check each `and`, `or` and comparison.")
                return
        for comparison in dict.fromkeys(side.comparison for side in self.sides if not side.possible):
            dead = {side.truth for side in self.sides if side.comparison == comparison and not side.possible}
            by = "" if len(dead) == 2 else f" by being {str(dead.pop()).lower()}"
            message = (
                f"the condition of {self.clause.id} is partly dead: `{show(comparison)}` never decides it{by}"
            )
            yield Fault(DEAD_COMPARISON, name_of(comparison), message, "Remove or correct that comparison.")

    def _verdict_is(self, verdict: bool) -> Formula:
        return self.formula if verdict else negate(self.formula)

    def goals(self, verdict: bool, shown: list[Points], may_overlap: bool) -> list[Goal]:
        """Each boundary that a case can show. `shown` has the facts of the cases that are clear of rivals.

        `may_overlap` says that a correct agent passes such a case even where a rival applies.
        """

        def can_be_clear(formula: Formula) -> bool:
            if any(settle(formula, points) is True for points in shown):
                return True
            return self.rivals[verdict].avoiding(formula, self._assumed) is not None

        goals = []
        for side in self.sides:
            if side.verdict != verdict or not side.possible:
                continue
            if can_be_clear(side.goal):
                goals.append(Goal(self._describe(side), side.goal))
                continue
            if may_overlap:
                goals.append(Goal(self._describe(side), side.goal, clear=False))
            elif side.nearest and can_be_clear(side.decides):
                goals.append(Goal(self._describe(side._replace(nearest=None)), side.decides))
            other = self.rivals[verdict].applying(self._defaults | (solve(side.goal, self.inputs) or {}))
            message = f"{other or 'another clause'} applies wherever {self._describe(side)}"
            fix = "If the two clauses are meant to overlap, nothing needs doing."
            self.faults.append(Fault(HIDDEN_BOUNDARY, name_of(side.comparison), message, fix))
        if not goals:
            anywhere = self._verdict_is(verdict)
            if (clear := can_be_clear(anywhere)) or may_overlap:
                goals.append(Goal(f"the condition is {str(verdict).lower()}", anywhere, clear))
        return list({goal.formula: goal for goal in goals}.values())

    def fill(self, goals: list[Goal], verdict: bool) -> Iterator[tuple[list[Goal], dict[str, str]]]:
        """The fewest sets of facts that serve these goals."""
        avoid_rivals = partial(self.rivals[verdict].avoiding, assumed=self._assumed)
        for clear, find in ((True, avoid_rivals), (False, partial(solve, inputs=self.inputs))):
            alike = [goal for goal in goals if goal.clear == clear]
            for group in fewest_groups([goal.formula for goal in alike], find):
                served = [alike[index] for index in group]
                points = self._defaults | (find(all_of(*(goal.formula for goal in served))) or {})
                yield served, {name: to_text(points[name], self.inputs[name]) for name in sorted(points)}

    def _describe(self, side: Side) -> str:
        text = f"`{show(side.comparison)}` is {str(side.truth).lower()} and decides alone"
        if side.nearest is None:
            return text
        name, point = side.nearest
        return f"{text}, at {name} = {to_text(point, self.inputs[name])}"

    def absent_from(self, points: Points) -> list[str]:
        left = {test.name for test in tests_in(settle(self.formula, points))}
        return [name for name in names_in(self.condition) if name in left]
