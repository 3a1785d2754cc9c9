"""Cohen's kappa of a confusion table, whose rows are one rater's labels and whose columns the other's."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from clausewright.model.suite import Weighting

Table = list[list[int]]
_POWERS = {"unweighted": 0, "linear": 1, "quadratic": 2}


class Kappa(NamedTuple):
    value: float
    low: float  # of the 95% interval
    high: float

    def __str__(self) -> str:
        return f"{self.value:z.3f} (95% interval {self.low:z.3f} to {self.high:z.3f})"


def kappa(table: Table, weighting: Weighting) -> Kappa | None:
    """None where it is undefined: both raters gave one and the same label throughout, or none at all.

    The interval is the large-sample one of Fleiss, Cohen and Everitt.
    """
    labels = range(len(table))
    cells = [(row, column) for row in labels for column in labels]
    weight = {(i, j): abs(i - j) ** _POWERS[weighting] * (i != j) for i, j in cells}  # of a disagreement
    rows, columns = [sum(row) for row in table], [sum(column) for column in zip(*table, strict=True)]
    n = sum(rows)
    # In whole numbers up to the one division, so that a kappa exactly at its floor is not rounded below it.
    observed = n * sum(weight[i, j] * table[i][j] for i, j in cells)
    by_chance = sum(weight[i, j] * rows[i] * columns[j] for i, j in cells)
    if not by_chance:
        return None
    value = (by_chance - observed) / by_chance
    row_weight = [sum(weight[i, j] * columns[j] for j in labels) / n for i in labels]
    column_weight = [sum(weight[i, j] * rows[i] for i in labels) / n for j in labels]
    influence = {(i, j): weight[i, j] - (row_weight[i] + column_weight[j]) * (1 - value) for i, j in cells}
    mean = sum(table[i][j] * influence[i, j] for i, j in cells) / n
    spread = sum(table[i][j] * (influence[i, j] - mean) ** 2 for i, j in cells) / n
    margin = NormalDist().inv_cdf(0.975) * sqrt(spread / n) / (by_chance / n**2)
    return Kappa(value, max(value - margin, -1.0), min(value + margin, 1.0))
