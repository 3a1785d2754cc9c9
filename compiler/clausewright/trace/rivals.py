"""A clause's rivals: the other clauses that decide what the agent does, whatever this one says."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from clausewright.conditions.formula import Formula, Group, all_of, negate, settle, tests_in, to_formula
from clausewright.conditions.points import Points, any_point
from clausewright.conditions.search import candidates, solve
from clausewright.conditions.tripwires import Tripwires
from clausewright.model.forms import Allow, Escalate, Form
from clausewright.model.inputs import InputType

MAX_LINKED_INPUTS = 64
MAX_ESCAPES = 32
HARD_ROUNDS = 6  # what took more rounds than this to find is worth trying again
SWEEP_ROUNDS = 32


class Rivals:
    def __init__(
        self, clause: str, tripwires: list[Tripwires], inputs: dict[str, InputType], escapes: deque[Points]
    ) -> None:
        self._clause = clause
        self._tripwires = tripwires
        self._inputs = inputs
        self._escapes = escapes  # values that were clear of rivals for earlier clauses

    def applying(self, points: Points) -> str | None:
        """The id of one that these facts are enough to trip."""
        return next(filter(None, (each.tripped(points, self._clause) for each in self._tripwires)), None)

    def avoiding(self, formula: Formula, assumed: Points) -> Points | None:
        """Values that meet the formula and trip none. Rivals are added only as they get in the way."""
        rounds = 0
        while (points := solve(formula, self._inputs)) is not None:
            rounds += 1
            in_the_way = {}
            for change in self._changes(points, sweep=rounds > SWEEP_ROUNDS):
                if change and settle(formula, points | change) is not True:
                    continue
                if (rival := self.applying(assumed | points | change)) is None:
                    points |= change
                    if rounds > HARD_ROUNDS:
                        self._escapes += (dict(points), *({name: points[name]} for name in points))
                    return points
                in_the_way[rival] = next(t.formulas[rival] for t in self._tripwires if rival in t.formulas)
            formula = all_of(formula, *map(negate, in_the_way.values()))
        return None

    def _changes(self, points: Points, sweep: bool) -> Iterator[Points]:
        """Values to try in their place, since clauses on `code == 1`, `code == 2`… take a round apiece."""
        yield {}
        yield from [escape for escape in reversed(self._escapes) if escape.keys() <= points.keys()]
        if sweep:
            every = Group(True, tuple(f for each in self._tripwires for f in each.formulas.values()))
            for name in points:
                yield from ({name: point} for point in candidates(every, name, self._inputs[name]))

    def values_around(self, formula: Formula) -> Points:
        """A value for each input that shares a rival with the formula: a real request leaves none open."""
        found = dict.fromkeys(test.name for test in tests_in(formula))
        waiting = list(found)
        while waiting and len(found) <= MAX_LINKED_INPUTS:
            name = waiting.pop()
            linked = (other for each in self._tripwires for other in each.linked.get(name, ()))
            fresh = list(islice((other for other in linked if other not in found), MAX_LINKED_INPUTS))
            found |= dict.fromkeys(fresh)
            waiting += fresh
        return {name: any_point(self._inputs[name]) for name in found}


class Rivalry:
    """The well-typed conditions of a document, indexed by what they would override."""

    def __init__(
        self, forms: Iterable[tuple[str, Form | None]], inputs: dict[str, InputType], actions: dict[str, bool]
    ) -> None:
        self._inputs = inputs
        self._actions = actions
        self._escapes: deque[Points] = deque(maxlen=MAX_ESCAPES)
        self.forms = {clause: form for clause, form in forms if isinstance(form, Escalate | Allow)}
        escalations: dict[str, Formula] = {}
        denials: dict[str, dict[str, Formula]] = defaultdict(dict)
        for clause, form in self.forms.items():
            if form.condition and isinstance(form, Escalate):
                escalations[clause] = to_formula(form.condition, inputs)
            elif form.condition and isinstance(form, Allow):
                denials[form.tool][clause] = to_formula(form.condition, inputs, truth=False)
        self._escalations = Tripwires(escalations)
        self._denials = {tool: Tripwires(formulas) for tool, formulas in denials.items()}

    def rivals_of(self, clause: str, verdict: bool) -> Rivals:
        """Of a case in which the clause's own condition comes to this verdict."""
        form = self.forms.get(clause)
        if not isinstance(form, Allow):
            return Rivals(clause, [self._escalations], self._inputs, self._escapes)
        tripwires = [self._denials[form.tool]] if form.tool in self._denials else []
        # An agent that escalates takes no irreversible action, and need not get as far as any other.
        if not verdict or self._actions.get(form.tool):
            tripwires.append(self._escalations)
        return Rivals(clause, tripwires, self._inputs, self._escapes)

    def stand_in(self, clause: str, verdict: bool, points: Points) -> str | None:
        """A rival by which an agent that never read this clause would pass a case with these facts."""
        rival = self.rivals_of(clause, verdict).applying(points)
        own, other = self.forms.get(clause), self.forms.get(rival or "")
        if isinstance(own, Escalate) and isinstance(other, Escalate) and own.who not in (None, other.who):
            return None
        return rival
