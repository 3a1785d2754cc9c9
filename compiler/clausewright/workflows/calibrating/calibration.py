"""calibration.json: how the judge fared on the labelled set, and what that result rests on."""

import os
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from clausewright.adapters.judge.prompts import OUTCOME_INSTRUCTIONS, material, scoring_instructions
from clausewright.adapters.models.settings import sampling
from clausewright.checks import Judged
from clausewright.history.encoding import decode_versioned
from clausewright.model import suite
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Result
from clausewright.model.transcript import Call, Transcript, Turn
from clausewright.plan import Plan
from clausewright.run.digests import digest_of
from clausewright.workflows.calibrating.kappa import Kappa, Table, kappa
from clausewright.workflows.calibrating.labelled import OUTCOME, Labelled
from clausewright.workspace.files import read_text
from clausewright.workspace.project import Project
from clausewright.workspace.writing import write_atomically

FORMAT = 1
CALIBRATION_FILE = "calibration.json"
# Its prompt stands for the way in which every transcript is laid out for the judge.
_SPECIMEN = Transcript(
    turns=(Turn("said", "text"), Turn("said", "text", citations=("a#b",), fields={"field": 1})),
    calls=(Call("tool", {"argument": 1}, "result"), Call("tool", error="error", turn=2)),
    messages=({"role": "user", "content": "earlier"},),
    facts={"fact": "value"},
    sources={"source": "path"},
)


class Measured(Struct, frozen=True):
    """One criterion."""

    table: Table  # a row for each label, and a column for each of the judge's answers
    errors: list[str]  # one for each output that the judge gave no valid judgment of
    basis: dict[str, str]  # a digest of each thing whose change voids it

    def __post_init__(self) -> None:
        if list(map(len, self.table)) != [5] * 5:
            raise ValueError("a table is not 5 by 5")


class Calibration(Struct, frozen=True):
    format: int
    models: list[str]  # the ids that the provider says it used
    criteria: dict[str, Measured]

    def kappa(self, criterion: str, weighting: suite.Weighting) -> Kappa | None:
        # Outcomes have no order, so no two are further apart than any others.
        return kappa(self.criteria[criterion].table, "unweighted" if criterion == OUTCOME else weighting)

    def shortfall(self, criterion: str, wanted: suite.Calibration) -> str | None:
        """Why the judge may not be trusted on this criterion."""
        measured, found = self.criteria[criterion], self.kappa(criterion, wanted.weighting)
        errors = len(measured.errors)
        n = sum(map(sum, measured.table)) + errors
        name = f"{'unweighted' if criterion == OUTCOME else wanted.weighting} kappa on `{criterion}`"
        if errors:  # The outputs that it failed on are likely the hard ones, so the rest would flatter it.
            return f"the judge gave no valid judgment of {errors} of {n} outputs on `{criterion}`"
        if n < wanted.min_examples:
            return (
                f"the judge was measured on {n} outputs for `{criterion}`, not {wanted.min_examples} or more"
            )
        if found is None:
            return f"the judge's {name} is undefined"
        if found.value < wanted.floor:
            return f"the judge's {name} is {found.value:.3f}, below the floor of {wanted.floor:g}"
        return None


def settings_of(plan: Plan) -> tuple[suite.Judge, suite.Calibration]:
    judge = plan.suite.judge
    if judge is None or judge.calibration is None:
        missing = "`calibration`, with its labels, floor and weighting, to `judge`" if judge else "a `judge`"
        raise RefusalError(f"There is nothing to calibrate by: add {missing} in {plan.folder}/suite.yaml.")
    return judge, judge.calibration


def store(project: Project, plan: Plan, calibration: Calibration) -> str:
    """Returns the path. A failed calibration is stored too, so that an older pass cannot outlive it."""
    path = f"{plan.folder}/{CALIBRATION_FILE}"
    write_atomically(
        os.path.join(project.root, path), msgspec.json.format(msgspec.json.encode(calibration)) + b"\n"
    )
    return path


def stored_calibration(project: Project, plan: Plan) -> Calibration | None:
    path = f"{plan.folder}/{CALIBRATION_FILE}"
    if (text := read_text(project.files, path)) is None:
        return None
    return decode_versioned(text, Calibration, FORMAT, path, f"Run `clausewright calibrate {plan.name}`.")


def judged_criteria(plan: Plan, results: Sequence[Result] = ()) -> set[str]:
    """What the suite relies on the judge for. Only a run's results show whether it told outcomes."""
    rubrics = {check.name for case in plan.cases for check in case.checks if isinstance(check, Judged)}
    return rubrics | {OUTCOME for turn in _turns(results) if turn.outcome_from == "judge"}


def judge_models(results: Sequence[Result]) -> set[str]:
    """The ids of the models that scored a reply or told its outcome, as the provider reported them."""
    scored = (check.verdict.labels.get("judge") for result in results for check in result.checks)
    return {*filter(None, scored), *(model for turn in _turns(results) for model in turn.judged_by if model)}


def _turns(results: Sequence[Result]) -> Iterator[Turn]:
    return (turn for result in results if result.transcript for turn in result.transcript.turns)


def basis_of(plan: Plan, criterion: str, examples: list[Labelled]) -> dict[str, str]:
    judge = settings_of(plan)[0]
    rubric = plan.suite.rubrics.get(criterion)
    instructions = scoring_instructions("") if rubric else OUTCOME_INSTRUCTIONS
    parts = {
        "model": [judge.provider, judge.model, judge.base_url],
        "sampling": sampling(judge),
        "prompt": [instructions, material(_SPECIMEN, str)],
        "rubric": rubric and rubric.rubric.split(),  # re-wrapping is no change
        "labelled set": sorted(
            (each.input, each.output, each.label) for each in examples if each.criterion == criterion
        ),
    }
    return {name: digest_of(part)[:16] for name, part in parts.items()}
