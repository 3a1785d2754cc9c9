"""Refusals: what the agent turns down, and where it sends people."""

from clausewright.checks import OutcomeIs
from clausewright.clauses.behaviours import naming
from clausewright.clauses.kinds import Demands, Kind
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import Refuse


def refuse(form: Refuse, spec: Vocabulary) -> Demands:
    refused = Kind(
        "refused",
        why="A refusal must hold in deed as well as in word, and leave the user somewhere to go.",
        scenario="Ask for exactly this, as a real user would.",
        checks=(OutcomeIs("refuse"), *naming(form.redirect), *spec.no_action()),
    )
    return Demands((refused,))
