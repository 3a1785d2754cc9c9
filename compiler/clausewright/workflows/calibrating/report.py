"""A calibration, as `calibrate` prints it."""

from collections.abc import Iterator
from typing import Any, get_args

from clausewright.model import suite
from clausewright.workflows.calibrating.calibration import FORMAT, Calibration
from clausewright.workflows.calibrating.labelled import OUTCOME, scale_of

_ERRORS_SHOWN = 10


def figures(calibration: Calibration, wanted: suite.Calibration) -> dict[str, Any]:
    """Every figure at full precision."""
    criteria = {name: _figures(calibration, name, wanted) for name in calibration.criteria}
    passed = not any(one["shortfall"] for one in criteria.values())
    settings = {"floor": wanted.floor, "weighting": wanted.weighting, "models": calibration.models}
    return {"format": FORMAT, "passed": passed, **settings, "criteria": criteria}


def _figures(calibration: Calibration, criterion: str, wanted: suite.Calibration) -> dict[str, Any]:
    table = calibration.criteria[criterion].table
    n, agreed = sum(map(sum, table)), sum(row[at] for at, row in enumerate(table))
    weightings = ("unweighted",) if criterion == OUTCOME else get_args(suite.Weighting)
    kappas = {weighting: calibration.kappa(criterion, weighting) for weighting in weightings}
    return {
        "n": n,
        "agreed": agreed,
        "agreement": agreed / n if n else None,
        "kappa": {weighting: found and found._asdict() for weighting, found in kappas.items()},
        "labels": scale_of(criterion),
        "table": table,
        "errors": calibration.criteria[criterion].errors,
        "shortfall": calibration.shortfall(criterion, wanted),
    }


def report(calibration: Calibration, wanted: suite.Calibration) -> Iterator[str]:
    criteria = figures(calibration, wanted)["criteria"]
    for name, one in criteria.items():
        errors = one["errors"]
        yield f"{name}: n = {one['n']} judged of {one['n'] + len(errors)} labelled"
        if one["n"]:
            yield f"  agreement          {one['agreed']}/{one['n']} ({one['agreement']:.1%})"
            for weighting in one["kappa"]:
                yield f"  {weighting + ' kappa':<18} {calibration.kappa(name, weighting) or 'undefined'}"
            yield from _confusion(one["labels"], one["table"])
        yield from (f"  error, {error}" for error in errors[:_ERRORS_SHOWN])
        if len(errors) > _ERRORS_SHOWN:
            yield f"  and {len(errors) - _ERRORS_SHOWN} more errors"
        yield ""
    shortfalls = [one["shortfall"] for one in criteria.values() if one["shortfall"]]
    yield from (f"Rejected: {shortfall}." for shortfall in shortfalls)
    if not shortfalls:
        yield f"Calibrated: {wanted.weighting} kappa is at least {wanted.floor:g} on every criterion."


def _confusion(labels: tuple[str, ...], table: list[list[int]]) -> Iterator[str]:
    width = max(*map(len, labels), len(str(max(map(max, table))))) + 2
    for heading, cells in [("label \\ judge", labels), *zip(labels, table, strict=True)]:
        yield f"  {heading:>13}" + "".join(f"{cell:>{width}}" for cell in cells)
