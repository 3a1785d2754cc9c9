"""The one comparison of two runs, which serves diff, the gate, shadow runs and drift."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from clausewright.history.scorecard import NOTHING, Mark, Marks, Scorecard, totals

# Worst first.
Movement = Literal["regressed", "new failure", "vanished", "worse", "changed", "better", "fixed", "added"]
_Change = tuple[Movement, str | None, Mark | None, Mark | None]  # a Move without its cases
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

    found: dict[_Change, list[str]] = {}
    for was, now, cases in _regrouped(before, after):
        for move in _moves(was, now):
            found.setdefault(move, []).extend(cases)
    moves = [Move(*move, sorted(cases)) for move, cases in found.items()]
    moves.sort(key=_worst_first)
    return Comparison(criteria, moves)


def _regrouped(before: Scorecard, after: Scorecard) -> Iterator[tuple[Marks | None, Marks | None, list[str]]]:
    """The cases whose marks differ, by their old and their new marks."""
    old, new = _movers(before, after), _movers(after, before)
    routes: dict[tuple[int | None, int | None], list[str]] = {}
    for case in old | new:
        routes.setdefault((old.get(case), new.get(case)), []).append(case)
    for (was, now), cases in routes.items():
        yield None if was is None else before[was].marks, None if now is None else after[now].marks, cases


def _movers(card: Scorecard, other: Scorecard) -> dict[str, int]:
    """Each case that does not have the same marks in `other`, and the place of its group."""
    twins = {group.key: group.cases for group in other}
    moved = (set(group.cases).difference(twins.get(group.key, ())) for group in card)
    return {case: place for place, cases in enumerate(moved) for case in cases}


def _moves(was: Marks | None, now: Marks | None) -> Iterator[_Change]:
    if now is None:
        yield "vanished", None, None, None
    elif was is None and not any(mark.failures for mark in now.values()):
        yield "added", None, None, None
    else:
        for criterion in (was or {}) | now:
            before, after = was.get(criterion) if was else None, now.get(criterion)
            movement = _movement(before, after)
            if criterion == "band" and movement in ("worse", "better"):
                movement = "changed"  # its score is the escalation rate, which has no better direction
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
