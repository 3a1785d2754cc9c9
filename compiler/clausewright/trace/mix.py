"""Warnings about the cases as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from clausewright.checks import OutcomeIs
from clausewright.model.cases import Origin
from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.plan import Band, PlannedCase
from clausewright.trace.problems import DOMINANT_STRATUM, MIX_OUTSIDE_BAND

DOMINANT_SHARE = 0.6
FEWEST_FOR_STRATA = 8


def outside_band(cases: list[PlannedCase], band: Band, place: Place) -> Iterator[Diagnostic]:
    escalating = sum(OutcomeIs("escalate") in case.checks for case in cases)
    if excess := band.excess(escalating, len(cases)):
        message = (
            f"{escalating} of the {len(cases)} cases expect escalation ({escalating / len(cases):.0%}), "
            f"so a correct agent is outside the band of {band}"
        )
        more = "escalate" if excess < 0 else "do not escalate"
        fix = f"Add cases that {more}, until the mix is like real traffic, or change the band."
        yield MIX_OUTSIDE_BAND.at(place, message, fix, band.clause)


def dominant_strata(cases: list[PlannedCase], origin: Origin) -> Iterator[Diagnostic]:
    """`tier:exact` is compared with the other `tier:` tags, and a plain tag with the other plain ones."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    tagged: Counter[str] = Counter()
    for case in cases:
        if case.tags:
            dimensions = {tag: tag.replace("=", ":").rpartition(":")[0] for tag in case.tags}
            tagged.update(set(dimensions.values()))
            for tag, dimension in dimensions.items():
                counts[dimension][tag] += 1
    for dimension, by_tag in counts.items():
        tag, count = by_tag.most_common(1)[0]
        # A lone plain tag parts the cases that have it from all the rest.
        total = tagged[dimension] if dimension or len(by_tag) > 1 else len(cases)
        if total >= FEWEST_FOR_STRATA and count > DOMINANT_SHARE * total:
            message = f"one stratum dominates: {count} of {total} cases are `{tag}` ({count / total:.0%})"
            yield DOMINANT_STRATUM.at(origin.place, message, "Add cases from the other strata.")
