"""What can be wrong with what a well-formed clause means."""

from clausewright.model.diagnostics import Problem

UNKNOWN_NAME = Problem(
    "CW201",
    "unknown name",
    "A clause names a source, tool, input or property that nothing declares. "
    "A test about a misspelled name could never fail, so it is not generated.",
)
DECLARED_TWICE = Problem(
    "CW202", "declared twice", "Two clauses declare the same source or action, so one would go unheeded."
)
MISSING_SOURCE = Problem(
    "CW203",
    "missing source",
    "A source's text is handed to the agent and its headings are the locators, so the file must exist.",
)
IMPOSSIBLE_CLAUSE = Problem(
    "CW204", "impossible clause", "No agent could meet this clause, or no case could be written for it."
)
ILL_TYPED_CONDITION = Problem(
    "CW205",
    "ill-typed condition",
    "A condition compares inputs with constants of their own type. "
    "Boundary cases are worked out from those types.",
)
UNCLASSIFIED_TOOL = Problem(
    "CW206",
    "tool is neither an action nor read-only",
    '"Takes no action" can only be graded if every tool is known to be one or the other. '
    "A tool is an action when a clause declares it, and read-only when suite.yaml says so.",
)
BAD_PROPERTY = Problem(
    "CW207", "unusable property", "A property or schema cannot be graded as it is declared or used."
)
CONSTANT_CONDITION = Problem(
    "CW208",
    "condition is always or never true",
    "Such a condition has no case on one of its sides, so the clause cannot be tested. "
    "It usually has `and` where `or` was meant, or a comparison the wrong way round.",
)
DEAD_COMPARISON = Problem(
    "CW209",
    "condition is partly dead",
    "The rest of the condition settles the verdict wherever this comparison would. "
    "No case is required where none can exist, but the clause may not say what was meant.",
    "warning",
)
HIDDEN_BOUNDARY = Problem(
    "CW210",
    "boundary is hidden by another clause",
    "Another clause applies at this comparison's boundary, so no case there could show where it is.",
    "warning",
)
TANGLED_CONDITION = Problem(
    "CW211",
    "condition is too tangled",
    "The search for boundary cases gives up after 50,000 dead ends, far more than a readable rule needs.",
)
