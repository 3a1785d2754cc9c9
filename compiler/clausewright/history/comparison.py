"""The one comparison of two runs, which serves diff, the gate, shadow runs and drift."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from clausewright.history.scorecard import NOTHING, Mark, Marks, Scorecard, totals

# Worst first.
Movement = Literal["regressed", "new failure", "vanished", "worse", "changed", "better", "fixed", "added"]
_RANK = {movement: rank for rank, movement in enumerate(get_args(Movement))}


class CriterionChange(NamedTuple):
    criterion: str
    before: Mark
    after: Mark

    @property
    def harm(self) -> tuple[float, float]:
        return _harm(self.before, self.after)


class Move(NamedTuple):
    """Cases that all changed in the same way. With no criterion, the whole case came or went."""

    movement: Movement
    criterion: str | None
    before: Mark | None
    after: Mark | None
    cases: list[str]


class Comparison(NamedTuple):
    criteria: list[CriterionChange]  # every criterion, worst change first
    moves: list[Move]  # worst first


def compare(before: Scorecard, after: Scorecard) -> Comparison:
    old, new = totals(before), totals(after)
    criteria = [
        CriterionChange(name, old.get(name, NOTHING), new.get(name, NOTHING)) for name in sorted(old | new)
    ]
    criteria.sort(key=lambda change: change.harm, reverse=True)

    found: dict[tuple[Movement, str | None, Mark | None, Mark | None], list[str]] = {}
    for was, now, cases in _regrouped(before, after):
        for move in _moves(was, now):
            found.setdefault(move, []).extend(cases)
    moves = [Move(*move, sorted(cases)) for move, cases in found.items()]
    moves.sort(key=_worst_first)
    return Comparison(criteria, moves)


def _regrouped(before: Scorecard, after: Scorecard) -> Iterator[tuple[Marks | None, Marks | None, list[str]]]:
    """The cases whose marks differ, by their old and their new marks."""
    unmatched = {group.key: group for group in before}
    left: dict[str, int] = {}  # a case that left its group, and the place of that group's marks
    marks: list[Marks] = []
    arrivals = []
    for group in after:
        twin = unmatched.pop(group.key, None)
        arrived = set(group.cases)
        if twin:
            arrived.symmetric_difference_update(twin.cases)
            departed = arrived.intersection(twin.cases) if arrived else set()
            arrived -= departed
            left.update(dict.fromkeys(departed, len(marks)))
            marks.append(twin.marks)
        arrivals.append((group.marks, arrived))
    for group in unmatched.values():
        left.update(dict.fromkeys(group.cases, len(marks)))
        marks.append(group.marks)

    for now, arrived in arrivals:
        origins: dict[int | None, list[str]] = {}
        for case in arrived:
            origins.setdefault(left.pop(case, None), []).append(case)
        for origin, cases in origins.items():
            yield None if origin is None else marks[origin], now, cases
    gone: dict[int, list[str]] = {}
    for case, origin in left.items():
        gone.setdefault(origin, []).append(case)
    for origin, cases in gone.items():
        yield marks[origin], None, cases


def _moves(
    was: Marks | None, now: Marks | None
) -> Iterator[tuple[Movement, str | None, Mark | None, Mark | None]]:
    if now is None:
        yield "vanished", None, None, None
    elif was is None and not any(mark.failures for mark in now.values()):
        yield "added", None, None, None
    else:
        for criterion in (was or {}) | now:
            before, after = was.get(criterion) if was else None, now.get(criterion)
            movement = _movement(before, after)
            if movement and (was is not None or movement == "new failure"):
                yield movement, criterion, before, after


def _movement(before: Mark | None, after: Mark | None) -> Movement | None:
    if after is None:
        return "vanished"
    if after.failures and not (before and before.failures):
        return "regressed" if before and before.passed else "new failure"
    if before is None:
        return "added"
    if before.failures and after.status == "pass":
        return "fixed"
    if before.status != after.status:
        return "changed"
    harm = _harm(before, after)
    return "worse" if harm > (0, 0) else "better" if harm < (0, 0) else None


def _harm(before: Mark, after: Mark) -> tuple[float, float]:
    """The rise in the share that fails, then the fall in the mean, in proportion since scales differ."""
    old, new = before.mean, after.mean
    fall = 0.0 if old is None or new is None or old == new else (old - new) / max(abs(old), abs(new))
    return after.failure_rate - before.failure_rate, fall


def _worst_first(move: Move) -> tuple[int, float, float, str, str]:
    rise, fall = _harm(move.before or NOTHING, move.after or NOTHING)
    return _RANK[move.movement], -rise, -fall, move.criterion or "", move.cases[0]
