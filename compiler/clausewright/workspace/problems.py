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
BAD_SETTING = Problem(
    "CW004",
    "bad setting",
    "[tool.clausewright] in pyproject.toml takes `specs`, `generated` and `docs`. Each is a folder inside "
    "the project, and none may hold another, so that generated files never mix with written ones.",
)
UNMERGED_FILE = Problem(
    "CW005",
    "unresolved conflict",
    "Git's index holds several versions of this file, so there is no one version to judge.",
)
UNWRITABLE_FILE = Problem(
    "CW006",
    "unwritable file",
    "A file could not be written or removed. Each write is whole or absent, so it holds what it held before.",
)
