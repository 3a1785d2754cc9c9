"""Whether the stored calibration vouches for the judge as it is today."""

from collections.abc import Iterator, Sequence

from clausewright.model.results import Result
from clausewright.plan import Plan
from clausewright.workflows.calibrating.calibration import (
    basis_of,
    judge_models,
    judged_criteria,
    stored_calibration,
)
from clausewright.workflows.calibrating.labelled import read_labelled
from clausewright.workspace.project import Project
from clausewright.workspace.state import STATE_FOLDER


def calibration_fault(project: Project, plan: Plan, results: Sequence[Result] = ()) -> str | None:
    """Why the judge may not be trusted, or None."""
    needed = judged_criteria(plan, results)
    if not needed:
        return None
    faults = "; ".join(dict.fromkeys(_faults(project, plan, sorted(needed), results)))
    return f"{faults[0].upper()}{faults[1:]}. Run `clausewright calibrate {plan.name}`." if faults else None


def _faults(project: Project, plan: Plan, needed: list[str], results: Sequence[Result]) -> Iterator[str]:
    wanted = plan.suite.judge and plan.suite.judge.calibration
    if not wanted:
        yield "the judge is uncalibrated: its settings in suite.yaml have no `calibration`"
        return
    stored = stored_calibration(project, plan)
    examples = read_labelled(project.files, wanted.labels, list(plan.suite.rubrics))
    for criterion in needed:
        if stored is None or criterion not in stored.criteria:
            yield f"the judge is uncalibrated on `{criterion}`"
            continue
        then = stored.criteria[criterion].basis
        now = basis_of(plan, criterion, examples)
        if changed := [name for name in now if then.get(name) != now[name]]:
            yield f"the calibration on `{criterion}` is void, since the {' and the '.join(changed)} changed"
        elif shortfall := stored.shortfall(criterion, wanted):
            yield shortfall
    # What stands behind a model's name can change while suite.yaml does not.
    if stored and (others := sorted(judge_models(results).difference(stored.models))):
        yield (
            f"the calibration is void, since it measured {', '.join(stored.models)} and the judge was "
            f"{', '.join(others)}. Delete {STATE_FOLDER}/judgments"
        )
