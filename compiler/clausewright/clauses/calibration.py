"""Calibration: how often the agent should escalate."""

from clausewright.clauses.kinds import Demands, Fault, Kind
from clausewright.clauses.problems import IMPOSSIBLE_CLAUSE
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import EscalationRate

BAND = Kind(
    "band",
    why="Each escalation can look prudent while the agent as a whole is useless, or reckless.",
    scenario="It needs no case: the whole run's escalation rate must be inside the band.",
)


def escalation_rate(form: EscalationRate, spec: Vocabulary) -> Demands:
    if 0 <= form.low <= form.high <= 100:
        return Demands((BAND,))
    message = (
        f"no rate is between {form.low}% and {form.high}%" if form.high <= 100 else "a rate ends at 100%"
    )
    return Demands((BAND,), (Fault(IMPOSSIBLE_CLAUSE, str(form.high), message, "Write it as 15% to 40%."),))
