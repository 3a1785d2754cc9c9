"""What can be wrong with a project's layout, or with what was generated from it."""

from clausewright.model.diagnostics import Problem

NO_SPECS = Problem(
    "CW010",
    "no specs",
    "A build that checks nothing must not pass. Each spec is a folder in specs/ that holds a spec.md, "
    "and commands look for specs/ in the folder that they are run from.",
)
NO_DOCUMENT = Problem(
    "CW011",
    "spec without its document",
    "A folder that holds cases or a suite but no spec.md would otherwise drop out of the build unnoticed.",
)
MISPLACED_DOCUMENT = Problem(
    "CW012",
    "misplaced document",
    "Only specs/NAME/spec.md is compiled, so the rules of a spec.md at any other depth would go untested.",
)
OUT_OF_DATE = Problem(
    "CW020",
    "generated files out of date",
    "Tests, matrices and reviewed.lock are committed so that they can be reviewed. They must be what the "
    "spec compiles to now, or the suite would test an older document.",
)
EDITED = Problem(
    "CW021",
    "generated file edited",
    "An edited test or matrix no longer shows what the document requires, and the next compile undoes the "
    "edit. A merge of two generated files counts as an edit: compile again after merging.",
)
LEFT_OVER = Problem(
    "CW022",
    "generated file left over",
    "The spec, section or setting that this file came from is gone, so it vouches for rules that are not "
    "there. `compile` deletes it.",
)
IN_THE_WAY = Problem(
    "CW023",
    "file in the way",
    "The compiler never overwrites a file that it did not make, nor writes a generated file through a link.",
)
STRAY_TEST = Problem(
    "CW024",
    "stray test among generated ones",
    "pytest would run this file as part of the suite, though no clause accounts for it. The compiler did not "
    "make it, so `compile` leaves it and warns, and `check` fails. Hand-written tests go beside spec.md.",
)
COMPILER_FAULT = Problem(
    "CW099",
    "fault in Clausewright",
    "The compiler itself failed on this spec. Set CLAUSEWRIGHT_DEBUG=1 to see the traceback, and report it.",
)
