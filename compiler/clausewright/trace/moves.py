"""Recognising a clause under a new number."""

from collections import defaultdict, deque
from collections.abc import Callable

from clausewright.trace.lock import Meaning, wording

# A clause that also changed its heading or an input's type has moved, and is stale as well.
_IDENTITIES: tuple[Callable[[Meaning], str], ...] = (lambda m: m.fingerprint, lambda m: wording(m.text))


def find_moves(before: dict[str, Meaning], after: dict[str, Meaning]) -> dict[str, str]:
    """Old number to new."""
    left, arrived = dict(before), dict(after)
    moves = {}
    for identity in _IDENTITIES:
        for number in [n for n in left if n in arrived and identity(left[n]) == identity(arrived[n])]:
            del left[number], arrived[number]
        if not left:
            break
        waiting: dict[str, deque[str]] = defaultdict(deque)
        for number, meaning in arrived.items():
            waiting[identity(meaning)].append(number)
        for old, meaning in list(left.items()):
            if candidates := waiting[identity(meaning)]:
                moves[old] = candidates.popleft()
                del left[old], arrived[moves[old]]
    return moves
