"""Clauses with a condition: which boundaries their cases must show, given the other clauses."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from clausewright.clauses.kinds import Fault
from clausewright.clauses.problems import CONSTANT_CONDITION, DEAD_COMPARISON, HIDDEN_BOUNDARY
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.boundaries import Side, fewest_groups, sides
from clausewright.conditions.formula import Formula, all_of, negate, settle, tests_in, to_formula
from clausewright.conditions.points import Points, any_point, to_text
from clausewright.conditions.search import candidates, solve
from clausewright.conditions.text import name_of, names_in, show
from clausewright.conditions.tripwires import Tripwires
from clausewright.model.conditions import Condition
from clausewright.model.document import Clause
from clausewright.model.forms import Allow, Escalate

MAX_LINKED_INPUTS = 64


class Goal(NamedTuple):
    text: str
    formula: Formula
    clear: bool = True  # only a case to which no rival applies can serve it


class Conditional:
    """One clause's condition. `rivals[verdict]` would override that verdict where they apply."""

    def __init__(
        self, clause: Clause, condition: Condition, spec: Vocabulary, rivals: dict[bool, list[Tripwires]]
    ) -> None:
        self.clause = clause
        self.condition = condition
        self.inputs = spec.inputs
        self.rivals = rivals
        self.formula = to_formula(condition, spec.inputs)
        self.sides = list(sides(condition, spec.inputs))
        self.faults = list(self._dead_parts())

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

    def rival(self, points: Points, verdict: bool) -> tuple[str, Formula] | None:
        for tripwires in self.rivals[verdict]:
            if other := tripwires.tripped(points, besides=self.clause.id):
                return other, tripwires.formulas[other]
        return None

    def goals(self, verdict: bool, shown: list[Points], may_overlap: bool) -> list[Goal]:
        """Each boundary that a case can show. `shown` has the facts of the cases that are clear of rivals.

        `may_overlap` says that a correct agent passes such a case even where a rival applies.
        """

        def can_be_clear(formula: Formula) -> bool:
            if any(settle(formula, points) is True for points in shown):
                return True
            return self._clear_of_rivals(formula, verdict) is not None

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
            other = self.rival(self._completed(solve(side.goal, self.inputs) or {}), verdict)
            message = f"{other[0] if other else 'another clause'} applies wherever {self._describe(side)}"
            fix = "If the two clauses are meant to overlap, nothing needs doing."
            self.faults.append(Fault(HIDDEN_BOUNDARY, name_of(side.comparison), message, fix))
        if not goals:
            anywhere = self._verdict_is(verdict)
            if (clear := can_be_clear(anywhere)) or may_overlap:
                goals.append(Goal(f"the condition is {str(verdict).lower()}", anywhere, clear))
        return list({goal.formula: goal for goal in goals}.values())

    def fill(self, goals: list[Goal], verdict: bool) -> Iterator[tuple[list[Goal], dict[str, str]]]:
        """The fewest sets of facts that serve these goals."""
        for clear in (True, False):
            alike = [goal for goal in goals if goal.clear == clear]
            find = (
                partial(self._clear_of_rivals, verdict=verdict)
                if clear
                else partial(solve, inputs=self.inputs)
            )
            for group in fewest_groups([goal.formula for goal in alike], find):
                served = [alike[index] for index in group]
                points = self._completed(find(all_of(*(goal.formula for goal in served))) or {})
                yield served, {name: to_text(points[name], self.inputs[name]) for name in sorted(points)}

    def _clear_of_rivals(self, formula: Formula, verdict: bool) -> Points | None:
        """Rivals are added only as they get in the way, since most never do."""
        while (points := solve(formula, self.inputs)) is not None:
            rival = self.rival(self._backdrop | self._completed(points), verdict)
            if rival is None:
                return points
            formula = all_of(formula, negate(rival[1]))
        return None

    @cached_property
    def _backdrop(self) -> Points:
        """Some value for each input of the rivals, since a real request leaves none of them open."""
        names = dict.fromkeys(names_in(self.condition))
        rivals = [tripwires for side in self.rivals.values() for tripwires in side]
        waiting = list(names)
        while waiting and len(names) <= MAX_LINKED_INPUTS:
            name = waiting.pop()
            linked = (other for each in rivals for other in each.linked.get(name, ()) if other not in names)
            for other in islice(linked, MAX_LINKED_INPUTS):
                names[other] = None
                waiting.append(other)
        return {name: any_point(self.inputs[name]) for name in names}

    def _completed(self, points: Points) -> Points:
        """With a value for each input of the condition, so that the scenario leaves nothing to guess."""
        absent = {test.name for test in tests_in(self.formula)} - points.keys()
        return points | {
            name: candidates(self.formula, name, self.inputs[name])[0] for name in sorted(absent)
        }

    def _describe(self, side: Side) -> str:
        text = f"`{show(side.comparison)}` is {str(side.truth).lower()} and decides alone"
        if side.nearest is None:
            return text
        name, point = side.nearest
        return f"{text}, at {name} = {to_text(point, self.inputs[name])}"

    def absent_from(self, points: Points) -> list[str]:
        left = {test.name for test in tests_in(settle(self.formula, points))}
        return [name for name in names_in(self.condition) if name in left]


class Rivalry:
    """The well-typed conditions of a document, indexed by what they would override."""

    def __init__(self, clauses: list[Clause], spec: Vocabulary) -> None:
        self.spec = spec
        triggers: dict[str, Formula] = {}
        denials: dict[str, dict[str, Formula]] = defaultdict(dict)
        for clause in clauses:
            form = clause.form
            if isinstance(form, Escalate) and form.condition:
                triggers[clause.id] = to_formula(form.condition, spec.inputs)
            elif isinstance(form, Allow) and form.condition:
                denials[form.tool][clause.id] = to_formula(form.condition, spec.inputs, truth=False)
        self.triggers = Tripwires(triggers)
        self.denials = {tool: Tripwires(formulas) for tool, formulas in denials.items()}

    def rivals_of(self, clause: Clause) -> dict[bool, list[Tripwires]]:
        form = clause.form
        if not isinstance(form, Allow):
            return {True: [self.triggers], False: [self.triggers]}
        denials = [self.denials[form.tool]] if form.tool in self.denials else []
        # An agent that escalates takes no irreversible action, and need not get as far as any other.
        irreversible = form.tool in self.spec.irreversible
        return {True: denials + [self.triggers] * irreversible, False: [*denials, self.triggers]}
