"""What a run's summary says of its properties."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from clausewright.checks.properties.conformance import CLASS
from clausewright.checks.properties.grounding import ACTUAL, EXPECTED, TIERS, UNREADABLE
from clausewright.checks.properties.validation import CLASSES
from clausewright.model.results import Result


def tier_report(results: Iterable[Result]) -> str:
    """Schema failures from the gravest class down, then each grounding property's confusion matrix.

    Empty where the run had neither.
    """
    failures: Counter[str] = Counter()
    tiers: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    failed: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        verdicts = [*(graded.verdict for graded in result.checks), *result.standing.values()]
        classes = {verdict.labels[CLASS] for verdict in verdicts if CLASS in verdict.labels}
        if classes:
            failures[min(classes, key=CLASSES.index)] += 1
        for graded in result.checks:
            labels = graded.verdict.labels
            if EXPECTED in labels:
                tiers[graded.criterion][labels[EXPECTED], labels[ACTUAL]] += 1
                failed[graded.criterion][labels[EXPECTED]] += graded.verdict.status != "pass"
    blocks = [_confusion(name, tiers[name], failed[name]) for name in sorted(tiers)]
    if failures:
        lines = [f"  {kind}: {failures[kind]}" for kind in CLASSES if failures[kind]]
        blocks.insert(0, "\n".join(["Replies that broke a schema, gravest first:", *lines]))
    return "\n\n".join(blocks)


def _confusion(name: str, counts: Counter[tuple[str, str]], failed: Counter[str]) -> str:
    """A reply on the diagonal may still fail, by matching the wrong row, so each row ends with its score."""
    columns = [*TIERS, *{actual for _, actual in counts} & {UNREADABLE}]
    lines = [f"{name}: the expected tier (down) against the actual (across)"]
    lines.append(" " * 12 + "".join(f"{column:>12}" for column in [*columns, "passed"]))
    for tier in TIERS:
        row = [counts[tier, column] for column in columns]
        cells = [*map(str, row), f"{sum(row) - failed[tier]} of {sum(row)}"]
        lines.append(f"  {tier:<10}" + "".join(f"{cell:>12}" for cell in cells))
    return "\n".join(lines)
