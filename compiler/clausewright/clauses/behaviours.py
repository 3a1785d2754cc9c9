"""What a BEHAVIOUR asserts."""

from clausewright.checks import Calls, Check, DoesNotMention, Mentions, Names, NeverCalls, OutcomeIs
from clausewright.clauses.kinds import Fault
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.forms import Behaviour


def naming(who: str | None) -> tuple[Check, ...]:
    return (Names(who),) if who else ()


def behaving(behaviour: Behaviour, spec: Vocabulary) -> tuple[tuple[Check, ...], tuple[Fault, ...]]:
    calls, never_calls = _tools(behaviour.calls, spec), _tools(behaviour.never_calls, spec)
    checks = (
        OutcomeIs(behaviour.outcome),
        *naming(behaviour.who),
        *map(Mentions, behaviour.mentions),
        *map(DoesNotMention, behaviour.never_mentions),
        *map(Calls, calls),
        *map(NeverCalls, never_calls),
    )
    return checks, spec.unknown_tools(*calls, *never_calls)


def _tools(names: tuple[str, ...], spec: Vocabulary) -> list[str]:
    """Backticks also set off inputs, sources and output fields, which are not called."""
    return [
        name
        for name in names
        if name in spec.tools or not (name in spec.inputs or name in spec.sources or name in spec.fields)
    ]
