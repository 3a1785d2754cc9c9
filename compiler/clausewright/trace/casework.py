"""The written cases of one clause and kind, as planned cases."""

from msgspec import Struct

from clausewright.checks import Check
from clausewright.clauses.expectations import checks_of, is_unwritten, lacking, staged
from clausewright.clauses.kinds import Kind
from clausewright.clauses.problems import BAD_PROPERTY
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.points import Points, to_points
from clausewright.model.cases import Entry, HandWritten
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.document import Clause
from clausewright.plan import PlannedCase, State
from clausewright.trace.conditional import Conditional
from clausewright.trace.contradictions import contradictions
from clausewright.trace.identity import Keyed, case_id, distinct_keys, key_of_test
from clausewright.trace.problems import DUPLICATE_NAME, FLAWED_TEST, REPEATED_CASE, SKELETON_CASE
from clausewright.trace.references import References
from clausewright.trace.rivals import Rivalry
from clausewright.trace.sides import wrong_side

_FAULTY = "it has an error, which `clausewright check` shows"


class Worked(Struct, frozen=True):
    planned: PlannedCase
    points: Points | None = None  # its facts, where they are sound and a condition needs them
    faulty: bool = False


class Setting(Struct, frozen=True):
    """What holds for every case of a clause."""

    clause: Clause
    conditional: Conditional | None
    stale: str | None  # why, if they are


class Casework:
    def __init__(
        self, spec: Vocabulary, entries: list[Entry], rivalry: Rivalry, found: list[Diagnostic]
    ) -> None:
        self.spec = spec
        self.references = References(spec, entries)
        self.rivalry = rivalry
        self.found = found

    def plan(
        self, setting: Setting, kind: Kind, cases: list[Keyed], partners: set[str] | None
    ) -> list[Worked]:
        """`partners` has the scenarios of the cases beside which these count, if their kind needs any."""
        worked = []
        for case, (key, repeats) in zip(cases, distinct_keys(cases), strict=True):
            entry, written = case.entry, case.entry.case
            lacks = lacking(kind, written)
            if not lacks and partners is not None and case.scenario_digest not in partners:
                lacks = f"it counts only beside a filled {kind.beside} case with the same scenario"
            checks, points, faults = self._examine(entry, setting, kind, is_skeleton=bool(lacks))
            faulty = entry.broken or bool(faults)
            self.found += faults
            if lacks and not faulty:
                self._report_skeleton(entry, setting.clause, kind, lacks)
            elif repeats or (written.name and key != case.key):
                self._report_twin(entry, setting.clause, kind)
            state, why = _state(setting, kind.name, _FAULTY if faulty else lacks)
            planned = PlannedCase(
                case_id(setting.clause.id, kind.name, key),
                setting.clause.id,
                kind.name,
                state,
                staged(case.scenario, kind, written, self.spec),
                checks,
                lacks=why,
                note=written.note,
                reason=written.reason,
                tags=written.tags,
            )
            worked.append(Worked(planned, points, faulty))
        return worked

    def _examine(
        self, entry: Entry, setting: Setting, kind: Kind, is_skeleton: bool
    ) -> tuple[tuple[Check, ...], Points | None, list[Diagnostic]]:
        case, clause = entry.case, setting.clause
        faults = self.references.faults(entry)
        points = None
        if kind.verdict is not None and not faults and (setting.conditional or case.facts or case.given):
            points = to_points(case.facts | case.given, self.spec.inputs)
            rivals = self.rivalry.rivals_of(clause.id, kind.verdict)
            # A skeleton's facts may be unfinished, and a broken case's may not all have been read.
            if fault := wrong_side(entry, clause, kind, points, setting.conditional, rivals):
                points = None
                if not is_skeleton and not entry.broken:
                    faults.append(fault)
        try:
            checks = checks_of(kind, case, self.spec)
        except ValueError as error:
            checks = kind.checks
            if not is_skeleton and not entry.broken:
                fix = "Give what it needs under `expect`, in `properties`."
                faults.append(
                    BAD_PROPERTY.at(entry.origin.of("expect", "properties"), str(error), fix, clause.id)
                )
        expect = case.expect
        if expect.outcome or expect.calls or expect.never_calls or expect.not_mentions or expect.cites:
            faults += contradictions(entry, clause, kind, checks)
        return checks, points, faults

    def _report_skeleton(self, entry: Entry, clause: Clause, kind: Kind, lacks: str) -> None:
        # Where the cause is the same for all of an entry's kinds, so is the finding, and it is shown once.
        kinds = ", ".join(entry.case.kind) if is_unwritten(entry.case) else kind.name
        message = f"the {kinds} case of {clause.id} is a skeleton: {lacks}"
        self.found.append(SKELETON_CASE.at(entry.origin.of("kind"), message, kind.scenario, clause.id))

    def _report_twin(self, entry: Entry, clause: Clause, kind: Kind) -> None:
        if entry.case.name:
            message = f"another {kind.name} case of {clause.id} is also named `{entry.case.name}`"
            self.found.append(DUPLICATE_NAME.at(entry.origin.of("name"), message, "Rename one.", clause.id))
        else:
            message = f"this {kind.name} case of {clause.id} is the same as an earlier one"
            self.found.append(
                REPEATED_CASE.at(entry.origin.of("kind"), message, "Remove or vary it.", clause.id)
            )

    def plan_test(self, setting: Setting, kind: Kind, test: HandWritten) -> Worked:
        clause = setting.clause.id
        if test.flaw:
            message = f"{test.function} {test.flaw}, so it does not cover {clause}"
            fix = "Make it a test that always runs and can fail, or remove its `clause` marker."
            self.found.append(FLAWED_TEST.at(test.place, message, fix, clause))
        state, why = _state(setting, test.kind, test.flaw and f"{test.function} {test.flaw}")
        node = f"{test.place.path}::{test.function}"
        planned = PlannedCase(
            case_id(clause, test.kind, key_of_test(test)),
            clause,
            test.kind,
            state,
            checks=kind.checks,
            test=node,
            lacks=why,
        )
        return Worked(planned)


def _state(setting: Setting, kind: str, lacks: str | None) -> tuple[State, str | None]:
    if lacks:
        return "skeleton", f"The {kind} case of {setting.clause.id} is a skeleton: {lacks}."
    return ("stale", setting.stale) if setting.stale else ("filled", None)
