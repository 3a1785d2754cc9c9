"""Whether a case's facts put it where its kind says that it is."""

from clausewright.clauses.kinds import Kind
from clausewright.conditions.formula import settle
from clausewright.conditions.points import Points
from clausewright.conditions.text import show
from clausewright.model.cases import Entry
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.document import Clause
from clausewright.trace.conditional import Conditional
from clausewright.trace.problems import WRONG_SIDE
from clausewright.trace.rivals import Rivals

# A correct agent fails a case of these kinds wherever another clause applies.
CLEAR_OF_RIVALS = ("near-miss", "allowed")


def wrong_side(
    entry: Entry, clause: Clause, kind: Kind, points: Points, own: Conditional | None, rivals: Rivals
) -> Diagnostic | None:
    def fault(message: str, fix: str) -> Diagnostic:
        place = entry.origin.of("facts" if entry.case.facts else "given" if entry.case.given else "kind")
        return WRONG_SIDE.at(place, message, fix, clause.id)

    this = f"this {kind.name} case of {clause.id}"
    if own:
        verdict = settle(own.formula, points)
        if not isinstance(verdict, bool):
            absent = ", ".join(f"`{name}`" for name in own.absent_from(points))
            message = f"the facts of {this} do not settle `{show(own.condition)}`"
            return fault(message, f"Add {absent} under `facts` or `given`.")
        if verdict != kind.verdict:
            message = f"the facts of {this} {'meet' if verdict else 'do not meet'} `{show(own.condition)}`"
            return fault(message, "Change the facts, or the kind.")
    if kind.name in CLEAR_OF_RIVALS and (other := rivals.applying(points)):
        message = f"the facts of {this} trip {other}, so a correct agent would fail it"
        return fault(message, f"Change the facts so that {other} does not apply.")
    return None
