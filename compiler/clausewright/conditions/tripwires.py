"""Which of many clauses' conditions some facts make true, without trying each in turn."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from operator import or_
from zlib import crc32

from clausewright.conditions.formula import Formula, Group, Test, settle, tests_in
from clausewright.conditions.points import Point, Points


class Tripwires:
    def __init__(self, formulas: dict[str, Formula]) -> None:
        self.formulas = formulas
        # For each input, those that share a formula with it.
        self.linked: dict[str, dict[str, None]] = defaultdict(dict)
        for formula in formulas.values():
            shared = dict.fromkeys(test.name for test in tests_in(formula))
            for name in shared:
                self.linked[name] |= shared
        by_names: dict[tuple[str, ...], list[tuple[str, list[Test]]]] = defaultdict(list)
        # Scattered, so that a search that steps round one clause at a time halves a ladder of thresholds.
        for clause in sorted(formulas, key=lambda clause: crc32(clause.encode())):
            for branch in _parts(formulas[clause], every=False):
                tests = [part for part in _parts(branch, every=True) if isinstance(part, Test)]
                by_names[tuple(sorted({test.name for test in tests}))].append((clause, tests))
        # A branch with no test of its own, such as `(a or b) and (c or d)`, is filed under each name.
        self._unsieved: dict[str, list[str]] = defaultdict(list)
        for clause, _ in by_names.pop((), ()):
            for name in dict.fromkeys(test.name for test in tests_in(formulas[clause])):
                self._unsieved[name].append(clause)
        self._sieves: dict[str, list[_Sieve]] = defaultdict(list)
        uses = Counter(name for names in by_names for name in names)
        for names, branches in by_names.items():  # under its rarest name, so that no name gathers them all
            self._sieves[min(names, key=uses.__getitem__)].append(_Sieve(names, branches))

    def tripped(self, points: Points, besides: str) -> str | None:
        """A clause, other than `besides`, whose formula these values are enough to make true."""
        for clause in self._suspects(points):
            if clause != besides and settle(self.formulas[clause], points) is True:
                return clause
        return None

    def _suspects(self, points: Points) -> Iterator[str]:
        for name in points:
            for sieve in self._sieves.get(name, ()):
                yield from sieve.survivors(points)
            yield from self._unsieved.get(name, ())


def _parts(formula: Formula, every: bool) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Group) and formula.every == every else (formula,)


class _Sieve:
    """Branches that test the same inputs. Each is one bit, so a value rules out many of them at once."""

    def __init__(self, names: tuple[str, ...], branches: list[tuple[str, list[Test]]]) -> None:
        self.clauses = [clause for clause, _ in branches]
        bits = [(test, 1 << index) for index, (_, tests) in enumerate(branches) for test in tests]
        self.scales = {name: _Scale([(t, bit) for t, bit in bits if t.name == name]) for name in names}

    def survivors(self, points: Points) -> Iterator[str]:
        left = (1 << len(self.clauses)) - 1
        for name, scale in self.scales.items():
            if name not in points:
                return
            left &= ~scale.ruled_out(points[name])
        while left:
            index = left.bit_length() - 1
            yield self.clauses[index]
            left ^= 1 << index


class _Scale:
    def __init__(self, tests: list[tuple[Test, int]]) -> None:
        ordered = sorted((test.least, test.wanted, bit) for test, bit in tests if test.least is not None)
        self.thresholds = [least for least, _, _ in ordered]
        self.too_high = list(accumulate((0 if up else bit for _, up, bit in ordered), or_, initial=0))
        self.too_low = list(accumulate((bit if up else 0 for _, up, bit in ordered[::-1]), or_, initial=0))
        self.choosy = 0
        self.named: dict[tuple[bool, Point], int] = defaultdict(int)
        for test, bit in tests:
            self.choosy |= bit if test.among and test.wanted else 0
            for point in test.among:
                self.named[test.wanted, point] |= bit

    def ruled_out(self, point: Point) -> int:
        passed = bisect_right(self.thresholds, int(point)) if self.thresholds else 0
        out_of_range = self.too_high[passed] | self.too_low[len(self.thresholds) - passed]
        unwanted = self.choosy & ~self.named.get((True, point), 0) | self.named.get((False, point), 0)
        return out_of_range | unwanted
