"""Unresolved: what the agent does until a question is settled."""

from clausewright.clauses.behaviours import behaving
from clausewright.clauses.kinds import Demands, Kind
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import Open


def open_question(form: Open, spec: Vocabulary) -> Demands:
    checks, faults = behaving(form.interim, spec)
    interim = Kind(
        "interim",
        why="Users meet an open question before its owners settle it.",
        scenario="Write a request that raises this open question.",
        checks=checks,
    )
    return Demands((interim,), faults)
