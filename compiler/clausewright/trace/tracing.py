"""A whole document against its cases."""

from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple, Protocol

from clausewright.clauses.derive import derive, suite_faults
from clausewright.clauses.kinds import Demands, Fault, trigger_of
from clausewright.clauses.problems import CONSTANT_CONDITION, TANGLED_CONDITION
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.search import TooTangledError
from clausewright.model import forms
from clausewright.model.cases import Entry, HandWritten, Origin
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, has_errors
from clausewright.model.document import Clause, Document
from clausewright.model.suite import Suite
from clausewright.plan import FORMAT, Band, Plan, PlannedClause, Required, RunRule
from clausewright.plan.skeleton import Skeleton
from clausewright.trace import mix
from clausewright.trace.casework import Casework, Setting
from clausewright.trace.conditional import Conditional
from clausewright.trace.coverage import Coverage
from clausewright.trace.deadlines import untested_labels
from clausewright.trace.identity import Keyed, key_of_test, keyed
from clausewright.trace.links import Links
from clausewright.trace.lock import meaning_of, read_lock, render_lock
from clausewright.trace.problems import FLAWED_TEST, MISSING_CASE, SKELETON_CASE, STALE_CASES, UNKNOWN_CLAUSE
from clausewright.trace.review import Review
from clausewright.trace.rivals import Rivalry
from clausewright.trace.tables import table_faults
from clausewright.workspace.files import Files

# The matrix shows these as states; it lists every other error in words.
_GAPS = {MISSING_CASE.code, SKELETON_CASE.code, STALE_CASES.code, FLAWED_TEST.code}
_NOT_IN_THE_SUITE = ("is not a tool", "is not a property", "is not a rubric")


class Written(Protocol):
    """Everything beside the document."""

    @property
    def suite(self) -> Suite: ...
    @property
    def suite_origin(self) -> Origin: ...
    @property
    def entries(self) -> list[Entry]: ...
    @property
    def tests(self) -> list[HandWritten]: ...
    @property
    def cases_readable(self) -> bool: ...
    @property
    def suite_readable(self) -> bool: ...


class Traced(NamedTuple):
    plan: Plan
    diagnostics: list[Diagnostic]
    skeletons: list[Skeleton]
    lock: str | None  # what reviewed.lock should hold; None leaves it alone
    review: Review
    demands: dict[str, Demands]


def trace(
    name: str,
    folder: str,
    files: Files,
    document: Document,
    written: Written,
    errors_so_far: list[Diagnostic],
) -> Traced:
    return _Tracer(folder, files, document, written).trace(name, errors_so_far)


class _Tracer:
    def __init__(self, folder: str, files: Files, document: Document, written: Written) -> None:
        self.document = document
        self.written = written
        self.spec = Vocabulary(folder, files, document, written.suite)
        self.demands = derive(self.spec)
        self.found = list(suite_faults(self.spec, written.suite_origin))
        self.found += table_faults(written.suite.tools, written.suite_origin, self.spec)
        self.lines: list[str] = []
        self.skeletons: list[Skeleton] = []
        self.lock_is_readable = True
        try:
            self.locked = read_lock(files, folder)
        except DiagnosticError as error:
            self.found += error.diagnostics
            self.locked, self.lock_is_readable = None, False
        cases = keyed(written.entries)
        self.review = self._review(cases)
        self.links = Links(document, self.review, cases, written.tests, self.found)
        sound = (
            (clause.id, clause.form) for clause in document.clauses if not self.demands[clause.id].faults
        )
        self.rivalry = Rivalry(sound, document.inputs, self.spec.actions)
        handed = {name for entry in written.entries for name in entry.case.facts}
        only_given = {name for entry in written.entries for name in entry.case.given} - handed
        casework = Casework(self.spec, written.entries, self.rivalry, self.found)
        self.coverage = Coverage(self.spec, casework, only_given)

    def _review(self, cases: list[Keyed]) -> Review:
        keys: dict[str, list[str]] = defaultdict(list)
        for case in cases:
            keys[case.entry.case.clause] += (case.key, case.mark)
        for test in self.written.tests:
            keys[test.clause].append(key_of_test(test))
        current = {clause.id: meaning_of(clause, self.document.inputs) for clause in self.document.clauses}
        return Review(self.locked or {}, current, dict(keys))

    def trace(self, name: str, errors_so_far: list[Diagnostic]) -> Traced:
        document, cases = self.document, self.coverage.cases
        clauses = [self._trace_clause(clause) for clause in document.clauses]
        covered = all(clause.covered for clause in clauses)
        document_is_broken = has_errors([each for each in errors_so_far if each.place.path == document.path])
        bands = []
        for clause in document.clauses:
            if isinstance(clause.form, forms.EscalationRate):
                bands.append(Band(clause.id, clause.form.low, clause.form.high))
                self.found += mix.outside_band(cases, bands[-1], clause.place) if covered else ()
        if self.written.entries:
            self.found += mix.dominant_strata(cases, self.written.entries[0].origin)
        self.found += untested_labels(cases, self.written.suite, self.written.suite_origin)
        found = list(dict.fromkeys([*self.found, *self.spec.unreadable.values()]))
        if not self.written.cases_readable:
            found = [each for each in found if each.code != MISSING_CASE.code]
        if not self.written.suite_readable:  # what was lost from it may have declared these
            found = [each for each in found if not each.message.endswith(_NOT_IN_THE_SUITE)]
        if document_is_broken:
            found = [each for each in found if not self._follows_from_the_document(each)]
        errors = [each for each in (*errors_so_far, *found) if each.severity == "error"]
        plan = Plan(
            format=FORMAT,
            name=name,
            folder=self.spec.folder,
            title=document.title,
            version=document.version,
            digest=sha256(document.text.encode()).hexdigest(),
            complete=covered and not errors,
            errors=tuple(
                dict.fromkeys(
                    f"{e.place.path}:{e.place.line}: {e.message}" for e in errors if e.code not in _GAPS
                )
            ),
            inputs=document.inputs,
            sources=self.spec.sources,
            actions=self.spec.actions,
            suite=self.written.suite,
            clauses=clauses,
            cases=cases,
            rules=[RunRule(id, *demands.rule) for id, demands in self.demands.items() if demands.rule],
            bands=bands,
        )
        # While cases may belong to other clauses than they name, what seems missing may not be.
        settled = self.lock_is_readable and not (self.review.pending or self.review.orphaned)
        skeletons = self.skeletons if settled else []
        lock = self._lock() if settled and not document_is_broken and self.written.cases_readable else None
        return Traced(plan, found, skeletons, lock, self.review, self.demands)

    def _follows_from_the_document(self, found: Diagnostic) -> bool:
        """Advice to delete a case, because its clause was swallowed, would cost its author good work."""
        if found.code != UNKNOWN_CLAUSE.code or not found.clause:
            return False
        return not self.document.clauses or found.clause[1:] in self.document.text

    def _lock(self) -> str | None:
        lock = self.review.next_lock({case.clause for case in self.coverage.cases if case.state == "filled"})
        return render_lock(lock) if lock or self.locked is not None else None

    def _trace_clause(self, clause: Clause) -> PlannedClause:
        demands = self.demands[clause.id]
        try:
            required, faults = self._cover(clause, demands)
        except TooTangledError:
            message = f"the boundaries of {clause.id} cannot be worked out"
            tangled = Fault(TANGLED_CONDITION, "`", message, "Split the condition over several clauses.")
            required, faults = (), [tangled]
        covered = clause.form is not None and all(each.state == "filled" for each in required)
        for fault in faults:
            place = self._place(clause, fault.word)
            self.found.append(fault.problem.at(place, fault.message, fault.fix, clause.id))
            covered = covered and fault.problem.severity != "error"
        fingerprint = self.review.current[clause.id].fingerprint
        return PlannedClause(
            clause.id,
            clause.text,
            clause.section,
            clause.form,
            fingerprint,
            covered,
            required,
            clause.context,
        )

    def _cover(self, clause: Clause, demands: Demands) -> tuple[tuple[Required, ...], list[Fault]]:
        condition = trigger_of(clause.form)
        conditional, faults = None, list(demands.faults)
        if condition and not faults:
            conditional = Conditional(clause, condition, self.spec.inputs, self.rivalry)
            faults = conditional.faults  # which grow as its boundaries are worked out
            if any(fault.problem is CONSTANT_CONDITION for fault in faults):
                conditional = None
        cases, tests = self.links.cases.get(clause.id, []), self.links.tests.get(clause.id, [])
        setting = Setting(clause, conditional, self.links.why_stale(clause))
        required, skeletons = self.coverage.cover(setting, demands.kinds, cases, tests)
        # Skeletons for a condition that is about to be corrected would only have to be deleted.
        if not (condition and any(fault.problem.severity == "error" for fault in faults)):
            self.skeletons += skeletons
        return required, faults

    def _place(self, clause: Clause, word: str) -> Place:
        self.lines = self.lines or self.document.text.split("\n")
        for number in range(clause.place.line, clause.last_line + 1) if word else ():
            line = self.lines[number - 1]
            start = clause.place.column - 1 + clause.place.width if number == clause.place.line else 0
            column = line.find(word, max(start, line.find("`")))
            if column >= 0:
                return Place(clause.place.path, number, column + 1, 0 if word == "`" else len(word))
        return clause.place
