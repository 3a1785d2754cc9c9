"""Reviewers' first-pass decisions on live output, by request."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from clausewright.history.journal import decode_versioned, encode
from clausewright.history.problems import APPROVAL_COLUMNS, CONFLICTING_APPROVALS, UNREADABLE_APPROVAL
from clausewright.history.runs import Root
from clausewright.history.wording import share
from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

FORMAT = 1
APPROVALS = f"{STATE_FOLDER}/approvals"
_REQUEST_COLUMNS = ("requestid", "request", "id")
_DECISION_COLUMNS = ("firstpassapproved", "approved", "approval", "decision")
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
        if not written:
            continue
        if decision is None:
            faults.append(UNREADABLE_APPROVAL.at(place, f"`{written}` is not a decision", "Write yes or no."))
        elif not request:
            faults.append(UNREADABLE_APPROVAL.at(place, "this row names no request", "Give its id."))
        elif approved.setdefault(request, decision) != decision:
            message = f"an earlier row gives the opposite decision on `{request}`"
            faults.append(
                CONFLICTING_APPROVALS.at(place, message, "Keep only the reviewer's first decision.")
            )
    if faults:
        raise DiagnosticError(*faults)
    return approved


def _rows(text: str, path: str) -> Iterator[tuple[int, str, str]]:
    """The line, request and decision of each row below the header, whose spelling tells the separator."""
    for delimiter in ",;\t|":
        spaced = delimiter != "\t"
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=spaced, strict=True)
        header = None
        try:
            header = next(filter(None, map(_columns, reader)), None)
            if header:
                for row in reader:
                    cells = [cell.strip() for cell in row] + [""] * (max(header) + 1)
                    if _columns(row) != header:  # exports that were joined repeat the header
                        yield reader.line_num, cells[header[0]], cells[header[1]]
                return
        except csv.Error as error:
            if header:
                place, fix = Place(path, reader.line_num), "Look for a stray quote, here or above."
                raise DiagnosticError(
                    UNREADABLE_APPROVAL.at(place, f"this is not CSV: {error}", fix)
                ) from None
    message = "no row names both a `request_id` and an `approved` column"
    raise DiagnosticError(APPROVAL_COLUMNS.at(Place(path), message, "Start with `request_id,approved`."))


def _columns(row: list[str]) -> tuple[int, int] | None:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in row]
    request, decision = (
        [names.index(name) for name in known if name in names]
        for known in (_REQUEST_COLUMNS, _DECISION_COLUMNS)
    )
    return (request[0], decision[0]) if request and decision else None
