"""Measuring the judge against a labelled set."""

from collections.abc import Callable
from multiprocessing.pool import ThreadPool
from typing import TYPE_CHECKING

from clausewright.model import suite
from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import DiagnosticError, Place, RefusalError
from clausewright.model.transcript import Transcript, Turn
from clausewright.plan import Plan
from clausewright.run.context import GradingContext
from clausewright.workflows.calibrating.calibration import (
    FORMAT,
    Calibration,
    Measured,
    basis_of,
    judged_criteria,
    settings_of,
)
from clausewright.workflows.calibrating.labelled import OUTCOME, Labelled, read_labelled, scale_of
from clausewright.workflows.problems import TOO_FEW_LABELS
from clausewright.workspace.project import Project

if TYPE_CHECKING:
    from clausewright.adapters.judge.asking import Judge

_TRIES = 3  # outputs in a row with no reply, after which the judge is taken to be out of reach


def measure(
    project: Project, plan: Plan, cache: bool = True, on_progress: Callable[[int, int], object] | None = None
) -> Calibration:
    """Asks the judge about every labelled output. Stores nothing but what the judge's cache keeps."""
    wanted = settings_of(plan)[1]
    examples = read_labelled(project.files, wanted.labels, list(plan.suite.rubrics))
    criteria = sorted(judged_criteria(plan) | {example.criterion for example in examples})
    _check_size(examples, criteria, wanted)
    context = GradingContext(project.root, plan, cache)
    judge = context.judge_model
    measured = {
        name: Measured([[0] * 5 for _ in range(5)], [], basis_of(plan, name, examples)) for name in criteria
    }
    # Its threads, unlike an executor's, do not hold up Ctrl-C.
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
