"""What can be wrong with a file before its content is looked at."""

from clausewright.model.diagnostics import Problem

UNREADABLE_FILE = Problem(
    "CW001", "unreadable file", "A file that the build needs is missing, too large or cannot be opened."
)
NOT_UTF8 = Problem(
    "CW002",
    "not UTF-8",
    "Files are read as UTF-8. Guessing another encoding could change what a rule says, so none is tried.",
)
OUTSIDE_PROJECT = Problem(
    "CW003",
    "path leaves the project",
    "Sources and tables are handed to the agent, so a path, or a link along it, must stay in the project.",
)
