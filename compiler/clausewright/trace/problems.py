"""What can be wrong between a document and its cases."""

from clausewright.model.diagnostics import Problem

MISSING_CASE = Problem(
    "CW401",
    "missing case",
    "Each clause requires certain kinds of case, and one is absent. `clausewright compile` appends a "
    "skeleton for it, and `clausewright explain` with the clause's number says why it is required.",
)
SKELETON_CASE = Problem(
    "CW402",
    "case is a skeleton",
    "A case counts once it says what the user says and brings what its kind needs. "
    "Until then it could not fail, so it is not coverage.",
)
STALE_CASES = Problem(
    "CW403",
    "cases are stale",
    "The clause, the headings or clause above it, or the type of an input that it uses has changed since "
    "its cases were written. They may now test a rule that no longer stands.",
)
MOVED_CLAUSE = Problem(
    "CW404",
    "clause has moved",
    "The clause has a new number and its cases still give the old one. "
    "They never count for whichever clause holds that number now.",
)
UNKNOWN_CLAUSE = Problem(
    "CW405",
    "unknown clause",
    "A case or a test names a clause that the document lacks, so it proves nothing.",
)
UNKNOWN_KIND = Problem(
    "CW406",
    "wrong kind",
    "A clause's form decides which kinds of case it takes, and this is not one of them.",
)
UNKNOWN_REFERENCE = Problem(
    "CW407",
    "case names something unknown",
    "A case names an input, tool, source, locator, rubric, property, row or column that does not exist. "
    "It would stage nothing, or assert what no agent could meet.",
)
ILL_TYPED_FACT = Problem(
    "CW408", "ill-typed fact", "A fact must be a value of the type that the Inputs table gives it."
)
CONTRADICTION = Problem(
    "CW409",
    "case cannot pass",
    "A case's `expect` adds to what its kind asserts and removes nothing, and here the two cannot both hold.",
)
WRONG_SIDE = Problem(
    "CW410",
    "facts are on the wrong side",
    "The case's facts do not put it on the side of the condition that its kind stands for, "
    "or another clause applies to them. A correct agent would fail it.",
)
FIXED_DATE = Problem(
    "CW411",
    "date is copied from the data",
    "A date that is copied into `mentions` goes wrong when the data moves on. "
    "`date:` reads it from the data when the reply is graded, and accepts any ordinary spelling.",
)
DUPLICATE_NAME = Problem(
    "CW412", "duplicate case name", "A name is a case's identity in results and baselines, so it is unique."
)
REPEATED_CASE = Problem(
    "CW413",
    "repeated case",
    "Two cases are the same. The second adds weight to every rate, and no proof.",
    "warning",
)
FLAWED_TEST = Problem(
    "CW414",
    "hand-written test is not coverage",
    "A test that is skipped, is expected to fail or asserts nothing cannot turn the build red.",
)
UNREADABLE_LOCK = Problem(
    "CW415",
    "unreadable reviewed.lock",
    "The lock holds each clause as it read when its cases were written. Without it, stale cases would pass.",
)
MIX_OUTSIDE_BAND = Problem(
    "CW416",
    "cases put a correct agent outside the band",
    "The escalation rate is measured over the cases, so their mix decides the rate of a correct agent.",
    "warning",
)
DOMINANT_STRATUM = Problem(
    "CW417",
    "one stratum dominates",
    "Where most cases share a tag, the suite's rates say little about the other strata.",
    "warning",
)
UNUSABLE_TABLE = Problem(
    "CW418",
    "unusable table",
    "A tool with `table` returns the first row that matches its arguments, "
    "so the file must be CSV with a column named like one of them.",
)
UNTESTED_LABEL = Problem(
    "CW419",
    "timeline's label is never tested",
    "The right label follows from the time left before a deadline. In a case with none, any label passes.",
)
