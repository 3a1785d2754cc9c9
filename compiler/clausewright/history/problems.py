"""What can be wrong with a file of reviewers' approvals."""

from clausewright.model.diagnostics import Problem

APPROVAL_COLUMNS = Problem(
    "CW540",
    "approvals file lacks a column",
    "An approvals file is a CSV table with a `request_id` column and an `approved` column. "
    "Other columns are ignored.",
)
UNREADABLE_APPROVAL = Problem(
    "CW541",
    "unreadable approval",
    "Each row names a request and says yes or no. A row that says anything else is not guessed at, "
    "because the approval rate decides whether a candidate is promoted.",
)
CONFLICTING_APPROVALS = Problem(
    "CW542",
    "two decisions on one request",
    "The rate counts first-pass approvals: what a reviewer said of the output as it first stood. "
    "The order of rows does not tell which of two decisions came first.",
)
