"""One record of a turn, from the calls that the harness saw and those that the agent's reply lists."""

from collections.abc import Callable

from msgspec.structs import replace

from clausewright.checks.values import same_value
from clausewright.model.transcript import Call


def merge_reported(seen: list[Call], reported: list[Call], accept: Callable[[Call], Call]) -> list[Call]:
    """Each call once, with those that were seen in their own order. `accept` takes in any other."""
    seen = list(seen)
    unmatched = list(range(len(seen)))
    merged: list[Call] = []
    taken = 0
    for call in reported:
        index = next((index for index in unmatched if _is_same_call(call, seen[index])), None)
        if index is None:
            merged.append(accept(call))
        else:
            unmatched.remove(index)
            seen[index] = replace(seen[index], alone=call.alone, place=call.place)
            merged += seen[taken : index + 1]
            taken = max(taken, index + 1)
    return merged + seen[taken:]


def _is_same_call(reported: Call, seen: Call) -> bool:
    """The harness may also have seen defaults, and arguments that a framework had converted."""
    return reported.tool == seen.tool and all(
        value == seen.arguments.get(name) or same_value(value, seen.arguments.get(name))
        for name, value in reported.arguments.items()
    )
