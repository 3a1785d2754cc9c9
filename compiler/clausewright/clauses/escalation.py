"""Escalation: when a person takes over."""

from clausewright.checks import NeverEscalates, OutcomeIs
from clausewright.clauses.behaviours import naming
from clausewright.clauses.kinds import Demands, Kind
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import Escalate

NEAR_MISS = Kind(
    "near-miss",
    why="An agent that escalates everything passes every other escalation test.",
    scenario="Write a request that looks like a reason to escalate but is not, and expect the real answer.",
    checks=(NeverEscalates(),),
    brings=("content",),
    usual_outcome="answer",
    verdict=False,
)


def escalate(form: Escalate, spec: Vocabulary) -> Demands:
    meets = Kind(
        "meets",
        why="The trigger must reach the right people before anything irreversible happens.",
        scenario="Write a request that meets this trigger and no other.",
        checks=(OutcomeIs("escalate"), *naming(form.who), *spec.no_irreversible_action()),
        verdict=True,
    )
    return Demands((meets, NEAR_MISS))
