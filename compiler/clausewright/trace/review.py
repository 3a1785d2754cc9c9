"""Which clauses have moved or changed since their cases were written."""

from msgspec.structs import replace

from clausewright.trace.lock import Meaning
from clausewright.trace.moves import find_moves


class Review:
    def __init__(
        self, locked: dict[str, Meaning], current: dict[str, Meaning], keys: dict[str, list[str]]
    ) -> None:
        """`keys` has the keys of the cases, by the clause number that they give."""
        self.locked = locked
        self.current = current
        self.keys = keys
        moves = find_moves(locked, current)
        evidence = {old: self._evidence_of_following(old, new) for old, new in moves.items()}
        # Clauses move together, so those whose cases look alike go with the rest.
        overall = sum(evidence.values())
        # Moves that the cases have yet to follow.
        self.pending = {old: new for old, new in moves.items() if (evidence[old] or overall) <= 0}
        moves |= self._relinked(moves)
        # Each clause as its cases know it, by its present number.
        self.known = {number: meaning for number, meaning in locked.items() if number not in moves}
        self.known |= {new: locked[old] for old, new in moves.items()}
        # Numbers whose clause was removed or reworded, and whose cases now sit under another that moved in.
        self.orphaned = {
            new
            for old, new in moves.items()
            if new in locked and new not in moves and self._left_behind(old, new)
        }

    def _cases_at(self, number: str, of: str) -> set[str]:
        return set(self.locked[of].cases).intersection(self.keys.get(number, ()))

    def _evidence_of_following(self, old: str, new: str) -> int:
        """Positive where the author, or an interrupted `renumber`, has already updated the cases."""
        if old not in self.keys:
            return 1
        at_old, at_new = len(self._cases_at(old, of=old)), len(self._cases_at(new, of=old))
        return (at_new > at_old) - (at_new < at_old)

    def _relinked(self, moves: dict[str, str]) -> dict[str, str]:
        """Clauses that were both moved and reworded, known by the cases that were moved after them."""
        arrivals = set(moves.values())
        free = [n for n in self.current if n not in arrivals and (n not in self.locked or n in moves)]
        homes = {key: number for number in free for key in self.keys.get(number, ())} if self.locked else {}
        relinked: dict[str, str] = {}
        for old, was in self.locked.items() if homes else ():
            now = self.current.get(old)
            in_place = now is not None and now.fingerprint == was.fingerprint
            if was.filled and old not in moves and not in_place and not self._cases_at(old, of=old):
                home = next((homes[key] for key in was.cases if key in homes), None)
                if home and home not in self.pending and home not in relinked.values():
                    relinked[old] = home
        return relinked

    def _left_behind(self, arrival: str, number: str) -> bool:
        if arrival in self.pending:
            return number in self.keys
        return bool(self._cases_at(number, of=number) - set(self.locked[arrival].cases))

    def is_stale(self, number: str) -> bool:
        known = self.known.get(number)
        return known is not None and known.filled and known.fingerprint != self.current[number].fingerprint

    def next_lock(self, filled: set[str], reviewed: tuple[str, ...] = ()) -> dict[str, Meaning]:
        """Call it only once the cases have followed their clauses."""
        lock = {}
        for number, meaning in self.current.items():
            was_filled = number in self.known and self.known[number].filled
            cases = tuple(sorted(set(self.keys.get(number, ()))))
            if self.is_stale(number) and number not in reviewed:
                lock[number] = self.known[number]
            elif cases or was_filled:
                lock[number] = replace(meaning, cases=cases, filled=was_filled or number in filled)
        # While cases name a removed clause, its number must not pass unnoticed to a new one.
        return lock | {n: meaning for n, meaning in self.known.items() if n not in lock and n in self.keys}
