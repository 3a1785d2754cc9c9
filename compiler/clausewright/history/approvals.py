"""Reviewers' first-pass decisions on live output, by request."""

import os
from collections.abc import Iterable

from msgspec import Struct

from clausewright.checks.tables import TableError, column_named, read_rows
from clausewright.history.encoding import decode_versioned, encode
from clausewright.history.problems import APPROVAL_COLUMNS, CONFLICTING_APPROVALS, UNREADABLE_APPROVAL
from clausewright.history.runs import Root
from clausewright.history.wording import share
from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

FORMAT = 1
APPROVALS = f"{STATE_FOLDER}/approvals"
_REQUEST_COLUMNS = ("request_id", "request", "id")
_DECISION_COLUMNS = ("first_pass_approved", "approved", "approval", "decision")
_YES = ("yes", "y", "true", "1", "approved", "approve", "accepted")
_NO = ("no", "n", "false", "0", "rejected", "reject", "edited")
_DECISIONS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


class ApprovalRate(Struct, frozen=True):
    approved: int
    reviewed: int

    def __str__(self) -> str:
        return share(self.approved, self.reviewed)

    def is_below(self, other: "ApprovalRate") -> bool:
        return self.approved * other.reviewed < other.approved * self.reviewed


class _Stored(Struct, frozen=True):
    format: int
    approved: dict[str, bool]


def rate_of(decisions: Iterable[bool]) -> ApprovalRate | None:
    listed = list(decisions)
    return ApprovalRate(sum(listed), len(listed)) if listed else None


def read_approvals(root: Root, spec: str) -> dict[str, bool]:
    path = os.path.join(root, APPROVALS, f"{spec}.json")
    try:
        with open(path, "rb") as file:
            return decode_versioned(file.read(), _Stored, FORMAT, path).approved
    except FileNotFoundError:
        return {}


def store_approvals(root: Root, spec: str, approved: dict[str, bool]) -> None:
    path = os.path.join(state_folder(root, "approvals"), f"{spec}.json")
    write_atomically(path, encode(_Stored(FORMAT, approved)))


def parse_approvals(text: str, path: str) -> dict[str, bool]:
    """A row with no decision has not been reviewed yet. Raises DiagnosticError with every bad row."""
    approved: dict[str, bool] = {}
    faults = []
    for line, request, written in _rows(text, path):
        decision, place = _DECISIONS.get(written.lower()), Place(path, line)
        if decision is None:
            faults.append(UNREADABLE_APPROVAL.at(place, f"`{written}` is not a decision", "Write yes or no."))
        elif not request:
            faults.append(UNREADABLE_APPROVAL.at(place, "this row names no request", "Give its id."))
        elif approved.setdefault(request, decision) != decision:
            message = f"an earlier row gives the opposite decision on `{request}`"
            faults.append(CONFLICTING_APPROVALS.at(place, message, "Keep only the reviewer's first one."))
    if faults:
        raise DiagnosticError(*faults)
    return approved


def _rows(text: str, path: str) -> list[tuple[int, str, str]]:
    """The line, request and decision of each row that has a decision."""
    try:
        rows = read_rows(text, *_REQUEST_COLUMNS, *_DECISION_COLUMNS)
    except TableError as error:
        place = Place(path, error.line)
        raise DiagnosticError(UNREADABLE_APPROVAL.at(place, str(error), "Correct the file.")) from None
    if not rows:
        return []
    request, decision = (
        next(filter(None, (column_named(rows[0], name) for name in names)), None)
        for names in (_REQUEST_COLUMNS, _DECISION_COLUMNS)
    )
    if not (request and decision):
        message = "no row names both a `request_id` and an `approved` column"
        raise DiagnosticError(APPROVAL_COLUMNS.at(Place(path), message, "Start with `request_id,approved`."))
    return [(row.line, row[request], row[decision]) for row in rows if row[decision]]
