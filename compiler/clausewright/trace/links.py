"""Which clause each case really belongs to, whatever number it gives."""

from collections import defaultdict

from clausewright.model.cases import HandWritten
from clausewright.model.diagnostics import Diagnostic, Place, did_you_mean
from clausewright.model.document import Clause, Document
from clausewright.trace.identity import Keyed, key_of_test
from clausewright.trace.problems import MOVED_CLAUSE, STALE_CASES, UNKNOWN_CLAUSE
from clausewright.trace.review import Review

# Each suggestion compares a number with every clause's.
_MOST_SUGGESTIONS = 20


class Links:
    def __init__(
        self,
        document: Document,
        review: Review,
        cases: list[Keyed],
        tests: list[HandWritten],
        found: list[Diagnostic],
    ) -> None:
        self.document = document
        self.review = review
        self.found = found
        self.cases: dict[str, list[Keyed]] = defaultdict(list)
        self.tests: dict[str, list[HandWritten]] = defaultdict(list)
        self._arrivals = {new: old for old, new in review.pending.items()}
        self._suggestions = 0
        for case in cases:
            number = case.entry.case.clause
            if owner := self._owner(number, case.mark):
                self.cases[owner].append(case)
            elif number:
                self._report_stray(number, case.entry.origin.of("clause"))
        for test in tests:
            if owner := self._owner(test.clause, key_of_test(test)):
                self.tests[owner].append(test)
            else:
                self._report_stray(test.clause, test.place)

    def _owner(self, number: str, key: str) -> str | None:
        if number in self.review.pending:
            return self.review.pending[number]
        if number in self.review.orphaned and (
            number in self._arrivals or key not in self.review.known[number].cases
        ):
            return None
        return number if number in self.review.current else None

    def _report_stray(self, number: str, place: Place) -> None:
        was = self.review.locked.get(number)
        if was and number in self.review.current:
            message = f'this was written for "{was.text}", and another clause has moved to {number}'
            fix = "Remove it if that clause is gone. If it was reworded, give its new number."
        elif was:
            message = f'{number} is no longer in the document. It said "{was.text}"'
            fix = "Remove this if the clause is gone. If it was reworded, give its new number."
        else:
            self._suggestions += 1
            numbers = list(self.review.current) if self._suggestions <= _MOST_SUGGESTIONS else []
            message = f"there is no clause {number} in {self.document.path}"
            fix = f"{did_you_mean(number, numbers)}Give the number of the clause that it tests."
        self.found.append(UNKNOWN_CLAUSE.at(place, message, fix, number))

    def why_stale(self, clause: Clause) -> str | None:
        """Reports it too."""
        if old := self._arrivals.get(clause.id):
            message = f"{old} has moved to {clause.id}, and its cases still give the old number"
            fix = "Run `clausewright renumber`."
            self.found.append(MOVED_CLAUSE.at(clause.place, message, fix, clause.id))
        elif self.review.is_stale(clause.id) and (clause.id in self.cases or clause.id in self.tests):
            message = f"{clause.id} has changed since its cases were written, so they are stale"
            fix = f"Check that they still test it, then run `clausewright review {clause.id}`."
            self.found.append(STALE_CASES.at(clause.place, message, fix, clause.id))
        else:
            return None
        return f"{message}. {fix}"
