"""Measuring the judge against a labelled set, and deciding whether it may be trusted."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from clausewright.adapters.judge.prompts import OUTCOME_INSTRUCTIONS, material, scoring_instructions
from clausewright.adapters.models.settings import sampling
from clausewright.adapters.problems import TOO_FEW_LABELS
from clausewright.checks import Judged
from clausewright.model import suite
from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import DiagnosticError, Place, RefusalError
from clausewright.model.results import Result
from clausewright.model.transcript import Call, Transcript, Turn
from clausewright.plan import Plan
from clausewright.run.context import GradingContext
from clausewright.run.digests import digest_of
from clausewright.workflows.agreement import Kappa, Table, kappa
from clausewright.workflows.labelled import OUTCOME, Labelled, read_labelled, scale_of
from clausewright.workspace.files import read_text
from clausewright.workspace.project import Project
from clausewright.workspace.state import STATE_FOLDER
from clausewright.workspace.writing import write_atomically

if TYPE_CHECKING:
    from clausewright.adapters.judge.asking import Judge

FORMAT = 1
CALIBRATION_FILE = "calibration.json"
_TRIES = 3  # outputs in a row with no reply, after which the judge is taken to be out of reach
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


def measure(
    project: Project, plan: Plan, cache: bool = True, on_progress: Callable[[int, int], object] | None = None
) -> Calibration:
    """Asks the judge about every labelled output. Stores nothing but what the judge's cache keeps."""
    from multiprocessing.pool import ThreadPool  # Its threads, unlike an executor's, do not hold up Ctrl-C.

    wanted = settings_of(plan)[1]
    examples = read_labelled(project.files, wanted.labels, list(plan.suite.rubrics))
    criteria = sorted(judged_criteria(plan) | {example.criterion for example in examples})
    _check_size(examples, criteria, wanted)
    context = GradingContext(project.root, plan, cache)
    judge = context.judge_model
    measured = {
        name: Measured([[0] * 5 for _ in range(5)], [], _basis(plan, name, examples)) for name in criteria
    }
    with ThreadPool(plan.suite.concurrency or 1) as pool:
        answers = pool.imap(lambda example: _judged(example, judge, plan, context.read), examples)
        for done, (example, answer) in enumerate(zip(examples, answers, strict=True), 1):
            scale, into = scale_of(example.criterion), measured[example.criterion]
            if isinstance(answer, AgentError):
                # That says nothing of the judge, so the stored calibration stands.
                if done == min(_TRIES, len(examples)) and not judge.served:
                    raise RefusalError(f"The judge gave no reply to the first {done} outputs: {answer}")
                into.errors.append(f"line {example.line}: {answer}")
            else:
                into.table[scale.index(example.label)][scale.index(answer)] += 1
            if on_progress:
                on_progress(done, len(examples))
    return Calibration(FORMAT, sorted(judge.served), measured)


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
    try:
        content = msgspec.json.decode(text, type=dict)
        if isinstance(content.get("format"), int) and content["format"] > FORMAT:
            raise RefusalError(
                f"{path} is in format {content['format']}, from a newer Clausewright. Upgrade."
            )
        calibration = msgspec.convert(content, Calibration)
        if any(list(map(len, one.table)) != [5] * 5 for one in calibration.criteria.values()):
            raise ValueError("a table is not 5 by 5")
    except ValueError as error:
        raise RefusalError(
            f"{path} is damaged ({error}). Run `clausewright calibrate {plan.name}`."
        ) from None
    return calibration


def judged_criteria(plan: Plan, results: Sequence[Result] = ()) -> set[str]:
    """What the suite relies on the judge for. Only a run's results show whether it told outcomes."""
    turns = (turn for result in results if result.transcript for turn in result.transcript.turns)
    rubrics = {check.name for case in plan.cases for check in case.checks if isinstance(check, Judged)}
    return rubrics | {OUTCOME for turn in turns if turn.outcome_from == "judge"}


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
        if changed := [
            name for name, now in _basis(plan, criterion, examples).items() if then.get(name) != now
        ]:
            yield f"the calibration on `{criterion}` is void, since the {' and the '.join(changed)} changed"
        elif shortfall := stored.shortfall(criterion, wanted):
            yield shortfall
    # What stands behind a model's name can change while suite.yaml does not.
    served = {check.verdict.labels.get("judge") for result in results for check in result.checks}
    if stored and (others := sorted(filter(None, served.difference(stored.models)))):
        yield (
            f"the calibration is void, since it measured {', '.join(stored.models)} and the judge was "
            f"{', '.join(others)}. Delete {STATE_FOLDER}/judgments"
        )


def _basis(plan: Plan, criterion: str, examples: list[Labelled]) -> dict[str, str]:
    judge = settings_of(plan)[0]
    rubric = plan.suite.rubrics.get(criterion)
    instructions = scoring_instructions("") if rubric else OUTCOME_INSTRUCTIONS
    parts = {
        "model": [judge.provider, judge.model, judge.base_url],
        "sampling": sampling(judge),
        "prompt": [instructions, material(_SPECIMEN, str)],
        "rubric": rubric and rubric.rubric.split(),  # re-wrapping is no change
        "labelled set": sorted(example[1:4] for example in examples if example.criterion == criterion),
    }
    return {name: digest_of(part)[:16] for name, part in parts.items()}


def _check_size(examples: list[Labelled], criteria: list[str], wanted: suite.Calibration) -> None:
    place, found = Place(wanted.labels), []
    if not criteria:
        found.append(TOO_FEW_LABELS.at(place, "the labelled set is empty", "Add labelled outputs."))
    for criterion in criteria:
        labels = [example.label for example in examples if example.criterion == criterion]
        if len(labels) < wanted.min_examples:
            message = f"`{criterion}` has {len(labels)} labelled outputs, and needs {wanted.min_examples}"
            found.append(TOO_FEW_LABELS.at(place, message, "Label more (`min_examples`)."))
        elif len(set(labels)) == 1:
            message = f"every output for `{criterion}` has the label {labels[0]}"
            found.append(TOO_FEW_LABELS.at(place, message, "Add outputs that deserve other labels."))
    if found:
        raise DiagnosticError(*found)


def _judged(example: Labelled, judge: "Judge", plan: Plan, read: Callable[[str], str]) -> str | AgentError:
    turn = Turn(example.input, example.output)
    try:
        if example.criterion == OUTCOME:
            return judge.outcome(turn) or AgentError("the judge could not tell the outcome")
        rubric = plan.suite.rubrics[example.criterion].rubric
        return str(judge.score(rubric, Transcript((turn,), sources=plan.sources), read)[0])
    except AgentError as error:
        return error
