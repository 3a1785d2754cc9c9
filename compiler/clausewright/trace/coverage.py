"""One clause against its cases: the state of each kind that it requires, and skeletons for the gaps."""

from clausewright.checks import OutcomeIs, properties
from clausewright.clauses.calibration import BAND
from clausewright.clauses.escalation import NEAR_MISS
from clausewright.clauses.expectations import is_unwritten
from clausewright.clauses.kinds import Fault, Kind
from clausewright.clauses.problems import CONSTANT_CONDITION
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.formula import settle
from clausewright.model.cases import HandWritten
from clausewright.model.diagnostics import Diagnostic, did_you_mean
from clausewright.model.document import Clause
from clausewright.plan import Boundary, PlannedCase, Required, State
from clausewright.plan.skeleton import Skeleton
from clausewright.trace.casework import Casework, Setting, Worked
from clausewright.trace.conditional import Conditional, Goal
from clausewright.trace.identity import Keyed
from clausewright.trace.problems import MISSING_CASE, UNKNOWN_KIND
from clausewright.trace.sides import CLEAR_OF_RIVALS

_WORST_FIRST: tuple[State, ...] = ("missing", "skeleton", "stale", "filled")
_BAND_IS_FILLED = Required("band", "filled", ())


class Coverage:
    """Gathers the planned cases of the clauses that it is given, in order."""

    def __init__(self, spec: Vocabulary, casework: Casework, only_given: set[str]) -> None:
        self.spec = spec
        self.casework = casework
        self.only_given = only_given  # inputs that this spec's cases never hand to the agent
        self.found: list[Diagnostic] = casework.found
        self.cases: list[PlannedCase] = []

    def cover(
        self, setting: Setting, kinds: tuple[Kind, ...], cases: list[Keyed], tests: list[HandWritten]
    ) -> tuple[tuple[Required, ...], list[Skeleton]]:
        by_kind: dict[str, list[Keyed]] = {}
        for case in cases:
            for name in case.entry.case.kind:
                by_kind.setdefault(name, []).append(case)
        taken = kinds
        if kinds and kinds[0].name == "holds":
            taken = (*kinds, NEAR_MISS)
            if any(case.entry.case.expect.outcome == "escalate" for case in by_kind.get("holds", ())):
                kinds = taken
        sound = self._kinds_are_known(setting.clause, taken, by_kind, tests)
        required = []
        skeletons: list[Skeleton] = []
        for kind in taken:
            if kind is BAND:
                required.append(_BAND_IS_FILLED)
                continue
            partners = self._partners(setting, kinds, kind.beside, by_kind) if kind.beside else None
            own = self.casework.plan(setting, kind, by_kind.get(kind.name, []), partners)
            for test in tests:
                if test.kind == kind.name:
                    own.append(self.casework.plan_test(setting, kind, test))
            for each in own:
                self.cases.append(each.planned)
                sound = sound and not each.faulty
            if own or kind in kinds:
                required.append(self._require(setting, kind, own, skeletons))
        if not sound:  # a case with an error may be the very one that seems to be missing
            skeletons = []
        elif skeletons and any(kind.beside for kind in kinds):
            skeletons = _merged(skeletons)
        return tuple(required), skeletons

    def _partners(
        self, setting: Setting, kinds: tuple[Kind, ...], name: str, by_kind: dict[str, list[Keyed]]
    ) -> set[str]:
        """The scenarios of the filled cases of this kind."""
        kind, cases = next(kind for kind in kinds if kind.name == name), by_kind.get(name, [])
        worked = zip(cases, self.casework.plan(setting, kind, cases, None), strict=True)
        return {case.scenario_digest for case, each in worked if each.planned.state != "skeleton"}

    def _kinds_are_known(
        self,
        clause: Clause,
        kinds: tuple[Kind, ...],
        by_kind: dict[str, list[Keyed]],
        tests: list[HandWritten],
    ) -> bool:
        names = [kind.name for kind in kinds if kind is not BAND]
        if not tests and by_kind.keys() <= set(names):
            return True
        strays = [(test.kind, test.place, False) for test in tests if test.kind not in names]
        for name, cases in by_kind.items():
            if name not in names:
                strays += ((name, c.entry.origin.of("kind"), is_unwritten(c.entry.case)) for c in cases)
        for name, place, unwritten in strays if clause.form else ():
            fix = f"{did_you_mean(name, names)}It takes {', '.join(names)}." if names else "It takes no case."
            if unwritten:
                fix += " Delete this skeleton if it is left from an earlier form of the clause."
            self.found.append(UNKNOWN_KIND.at(place, f"{clause.id} takes no `{name}` case", fix, clause.id))
        return all(unwritten for _, _, unwritten in strays)

    def _require(
        self, setting: Setting, kind: Kind, own: list[Worked], skeletons: list[Skeleton]
    ) -> Required:
        clause, conditional = setting.clause, setting.conditional
        states = {each.planned.state for each in own}
        boundaries: list[Boundary] = []
        if conditional and kind.verdict is not None:
            boundaries = self._boundaries(conditional, kind, kind.verdict, own, skeletons)
            states.update(each.state for each in boundaries)
        if not boundaries and (not own or (overlap := self._overlap(clause, kind, own))):
            why = f" that can fail: {overlap}" if own else ""
            message = f"{clause.id} has no {kind.name} case{why}"
            self.found.append(MISSING_CASE.at(clause.place, message, _fix(kind), clause.id))
            skeleton = self._skeleton(clause, kind, [], {})
            skeletons.append(skeleton._replace(scenario=f"{kind.scenario} {message}.") if own else skeleton)
            states.add("missing")
        state = states.pop() if len(states) == 1 else min(states, key=_WORST_FIRST.index)
        return Required(kind.name, state, tuple([each.planned.id for each in own]), tuple(boundaries))

    def _overlap(self, clause: Clause, kind: Kind, own: list[Worked]) -> str | None:
        """Where another clause would bring about what each of these cases expects, one such case."""
        rival = None
        for each in own:
            if each.points is None or kind.verdict is None:
                return None
            if not (rival := self.casework.rivalry.stand_in(clause.id, kind.verdict, each.points)):
                return None
        return f"the facts of {own[-1].planned.id} trip {rival}, which ends the same way"

    def _boundaries(
        self,
        conditional: Conditional,
        kind: Kind,
        verdict: bool,
        own: list[Worked],
        skeletons: list[Skeleton],
    ) -> list[Boundary]:
        clause = conditional.clause
        sound = [(each.planned, each.points) for each in own if each.points is not None]
        # A case shows nothing of this clause where another would bring the same result anyway.
        clear = [each for each in sound if not conditional.rivals[verdict].applying(each[1])]
        goals = conditional.goals(verdict, [points for _, points in clear], kind.name not in CLEAR_OF_RIVALS)
        if not goals:
            message = f"no {kind.name} case of {clause.id} can exist: other clauses apply to all of them"
            conditional.faults.append(Fault(CONSTANT_CONDITION, "`", message, "Check the clauses together."))
        boundaries, missing = [], []
        for goal in goals:
            eligible = clear if goal.clear else sound
            serving = [planned for planned, points in eligible if settle(goal.formula, points) is True]
            state = max([each.state for each in serving] or _WORST_FIRST[:1], key=_WORST_FIRST.index)
            boundaries.append(Boundary(goal.text, state, tuple(each.id for each in serving)))
            if not serving:
                missing.append(goal)
                message = f"{clause.id} has no {kind.name} case in which {goal.text}"
                if any(settle(goal.formula, points) is True for _, points in sound):
                    message += ", and to which no other clause applies"
                self.found.append(MISSING_CASE.at(clause.place, message, _fix(kind), clause.id))
        skeletons += (self._skeleton(clause, kind, *filled) for filled in conditional.fill(missing, verdict))
        return boundaries

    def _skeleton(self, clause: Clause, kind: Kind, goals: list[Goal], facts: dict[str, str]) -> Skeleton:
        checks = (OutcomeIs(kind.usual_outcome), *kind.checks) if kind.usual_outcome else kind.checks
        described = [check.describe() for check in checks]
        needs = None
        if kind.property and (declared := self.spec.suite.properties.get(kind.property)):
            described.append(f"has the property `{kind.property}`")
            if properties.needs_expected_answer(declared):
                needs = kind.property, properties.parameter_names(declared)
        asserted = f"the agent {'; '.join(described)}." if described else "only what `expect` says."
        return Skeleton(
            clause.id,
            clause.text,
            clause.under,
            [kind.name],
            kind.scenario,
            [f"Asserted ({kind.name}): {asserted}"],
            kind.brings,
            [goal.text for goal in goals],
            {name: value for name, value in facts.items() if name not in self.only_given},
            {name: value for name, value in facts.items() if name in self.only_given},
            needs,
        )


def _fix(kind: Kind) -> str:
    return f"`clausewright compile` appends a skeleton to fill in. {kind.scenario}"


def _merged(skeletons: list[Skeleton]) -> list[Skeleton]:
    """Kinds that must share a scenario share an entry."""
    kinds = [kind for skeleton in skeletons for kind in skeleton.kinds]
    asserted = [line for skeleton in skeletons for line in skeleton.asserted]
    return [skeletons[0]._replace(kinds=kinds, asserted=asserted)]
