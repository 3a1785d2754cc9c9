"""What can be wrong with a case file, suite.yaml or a hand-written test, before the document is consulted."""

from clausewright.model.diagnostics import Problem

NOT_YAML = Problem(
    "CW301",
    "not YAML",
    "The file cannot be read as YAML. Most often a value holds a character that YAML gives a meaning to, "
    "and needs quotes, or a line is indented differently from its neighbours.",
)
UNKNOWN_KEY = Problem(
    "CW302",
    "unknown key",
    "A misspelt or misindented assertion would never be checked, and its case would pass. "
    "So a key that nothing reads is an error.",
)
DUPLICATE_KEY = Problem(
    "CW303",
    "duplicate key",
    "YAML keeps only the last of two equal keys, so the first would be lost without a word. "
    "A missing `- ` before a case has the same effect: two cases become one.",
)
MISSING_KEY = Problem("CW304", "missing key", "A key that has no default was left out.")
WRONG_VALUE = Problem(
    "CW305", "wrong value", "The value is not of the type, or not in the range, that its key takes."
)
EMPTY_ASSERTION = Problem(
    "CW306",
    "empty assertion",
    "An assertion with nothing in it, or a pattern that every text matches, passes whatever the agent does. "
    "Only a case that can fail is coverage.",
)
CHANGED_MEANING = Problem(
    "CW307",
    "YAML changed what was meant",
    "The file is valid YAML, but does not say what it seems to: ` #` starts a comment, a comma splits a "
    "value inside brackets, a backslash inside double quotes is an escape, and a leading `!` or `&` is "
    "dropped with its word. Single quotes keep any text as it is typed.",
)
PERHAPS_A_COMMENT = Problem(
    "CW308",
    "text may be cut short",
    "YAML drops everything from ` #` to the end of the line. Here that could be a comment or the rest of "
    "the sentence. Quote the text, or put two spaces before a comment.",
    "warning",
)
BAD_PATTERN = Problem(
    "CW309",
    "bad regular expression",
    "`matches` and `not_matches` take Python's regular expressions. One that is valid but could match no "
    "reply, such as `$55` or `/fee/i`, is an error too.",
)
MISSING_FILE = Problem(
    "CW310", "no such file", "A path in a case or in suite.yaml is given from the spec's folder."
)
CONFLICTING_KEYS = Problem(
    "CW311", "keys that exclude each other", "Only one of these keys could take effect, so give one."
)
IGNORED_FILE = Problem(
    "CW312",
    "would be ignored",
    "Cases are read from cases.yaml and from YAML files under cases/, and settings from the one document "
    "in suite.yaml. Something named or placed almost like these would otherwise be passed over in silence.",
)
PAST_A_LIMIT = Problem(
    "CW313",
    "past a limit",
    "Nesting, of values and of folders, and the expansion of aliases are limited, "
    "far above real use, so no file can stall a build.",
)
CANNOT_EDIT = Problem(
    "CW314",
    "cannot edit the file",
    "An edit is made only if reading the result shows that nothing else in the file has changed.",
)
UNREADABLE_MARKER = Problem(
    "CW315",
    "unreadable clause marker",
    "Hand-written tests are found without running them, so the file must be valid Python, and each marker "
    'must give its clause and kind as literal text: @pytest.mark.clause("§5.2", kind="meets").',
)
