"""What can be wrong with a document's syntax and structure."""

from clausewright.model.diagnostics import Problem

FRONT_MATTER = Problem(
    "CW101",
    "no readable version",
    "A document starts with YAML front matter that holds its `version`. Results and version stamps are "
    "tied to that text, exactly as it is typed.",
)
MISSING_SECTION = Problem(
    "CW102",
    "missing standard section",
    "Each standard section asks a question that every agent's owner must answer. One that does not apply "
    "says `None.`, so a reviewer can tell a decision from an oversight. Inputs and Conduct are optional.",
)
EMPTY_SECTION = Problem(
    "CW103",
    "section neither has clauses nor says None",
    "A section either holds clauses or says `None.`, and never both. A heading with nothing below it may "
    "be a rule that nothing tests.",
)
MISSING_FORM = Problem(
    "CW104",
    "section lacks a required clause",
    "Where they apply, Scope needs `Adjacent job`, Source of authority needs `When silent`, and Output "
    "contract needs `Required fields` and `Version stamp`. These are the rules most often left unsaid. "
    "All but `When silent` may say `none`.",
)
DUPLICATE_NUMBER = Problem(
    "CW105",
    "duplicate clause number",
    "Cases name their clause by its number, so one clause's cases would pass for the other's.",
)
NO_CLAUSES = Problem(
    "CW106", "document has no clause", "A document with no clause has no tests, and would always be green."
)
LOOSE_TEXT = Problem(
    "CW107",
    "text outside any clause",
    "Text in a section may be a rule, and only a numbered clause is tested. Commentary goes in a plain "
    "block quote, a code fence, an HTML comment, or a section whose title ends in `(informative)`.",
)
RULE_IN_COMMENTARY = Problem(
    "CW108",
    "rule where nothing tests it",
    "The introduction and the notes of the Inputs table get no tests, so they may hold no clause and no "
    "rule word, such as must, never, always, only, shall, should or do not.",
)
LIST_OF_RULES = Problem(
    "CW109",
    "several rules under one number",
    "One case covers one clause. With several rules under one number, testing one would cover them all.",
)
NO_FORM = Problem(
    "CW110",
    "clause has no form",
    "In a standard section, a clause's opening words decide which cases it needs. `Rule:` opens a clause "
    "that fits no stricter form.",
)
MISSPELT_FORM = Problem(
    "CW111",
    "near-spelling of a form",
    "A mistyped form would be read as a plain rule, which needs fewer cases and asserts less. Correct it, or "
    "start the clause with `Rule:` if a plain rule is meant.",
)
MALFORMED_CLAUSE = Problem(
    "CW112",
    "malformed clause",
    "The clause opens with the words of a form and then departs from it, so its tests cannot be derived.",
)
BAD_BEHAVIOUR = Problem(
    "CW113",
    "malformed behaviour",
    "A behaviour starts with an outcome (answer, refuse, escalate, ask or abstain) and goes on in prose. "
    "Its quoted phrases and backticked tools are asserted, so each must be closed.",
)
BAD_CONDITION = Problem(
    "CW114",
    "malformed condition",
    "A condition compares names with constants (==, !=, <, <=, >, >=, `in (a, b)`), and joins comparisons "
    "and bare yes/no inputs with `and`, `or`, `not` and brackets.",
)
PARTIAL_CONDITION = Problem(
    "CW115",
    "condition partly in backticks",
    "Boundary cases are derived from a predicate that stands whole in one pair of backticks. With part of "
    "it outside, they would be derived from the wrong rule, or not at all.",
)
UNMARKED_CONDITION = Problem(
    "CW116",
    "comparison outside backticks",
    "The clause compares an input in prose, so it needs one pair of cases and none at the threshold.",
    "warning",
)
BAD_INPUT = Problem(
    "CW117",
    "malformed input",
    "The Inputs table has the columns Input and Type, and one row for each name. A type is `text`, `yes/no`, "
    "`whole number`, `decimal, N places`, `date` or `one of a, b, c`.",
)
UNCLOSED = Problem(
    "CW118",
    "unclosed fence or comment",
    "Code fences and comments are commentary. One that is left open takes the clauses after it along.",
)
BROKEN_TABLE = Problem(
    "CW119",
    "broken table",
    "Markdown drops a row's surplus cells, and shows a table with a faulty header as a paragraph. Either "
    "way a reviewer would not see what the agent is told.",
)
HIDDEN_CLAUSE = Problem(
    "CW120",
    "clause hidden by Markdown",
    "A clause number stands where Markdown makes it part of something else: indented code, raw HTML, a "
    "quote, a table's header or the middle of another clause.",
)
QUOTE_IN_CLAUSE = Problem(
    "CW121",
    "quote inside a clause",
    "A block quote is commentary, so inside a clause it would drop part of the rule. A wrapped line that "
    "starts with `>` makes one by accident.",
)
AMBIGUOUS_NUMBER = Problem(
    "CW122",
    "list item has two numbers",
    "Markdown counts an ordered list's items up from the first, whatever is typed. A reviewer would see one "
    "number and the agent another.",
)
OVER_LIMIT = Problem(
    "CW123",
    "over a limit",
    "A document may have 16 million characters, a paragraph 100,000 and front matter 100,000. Lists and "
    "quotes nest 20 deep. A condition has at most 32 comparisons, and nests 32 deep.",
)
