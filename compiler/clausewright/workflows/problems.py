"""What can be wrong with a labelled set, a log of requests or an incident's record."""

from clausewright.model.diagnostics import Problem

BAD_LABELS = Problem(
    "CW520",
    "unreadable labelled set",
    "The judge is measured against outputs that your people have scored. Each row needs a `criterion` (a "
    "rubric's name, or `outcome`), the `output`, and a `label` (1 to 5, or an outcome). A row that cannot be "
    "read stops the calibration, since leaving it out would change the figures.",
)
TOO_FEW_LABELS = Problem(
    "CW521",
    "too few labels",
    "Kappa says how far the judge agrees beyond chance. It means nothing on a handful of outputs, or on "
    "outputs that all have one label.",
)
UNUSABLE_REQUEST = Problem(
    "CW543",
    "unusable request in a log",
    "A line that cannot be read or replayed is left out of a shadow window, and the next one is taken.",
    "warning",
)
UNUSABLE_INCIDENT = Problem(
    "CW544",
    "unusable incident",
    "A case is made from one recorded conversation, which must hold something that the user said.",
)
