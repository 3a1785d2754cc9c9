"""Showing that each clause's cases can fail, from the transcripts of one passing run."""

from collections import defaultdict

from clausewright.build.stored import load_plan
from clausewright.checks.wording import shorten
from clausewright.history.scorecard import failed_checks
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Run
from clausewright.plan import Plan
from clausewright.run.context import GradingContext
from clausewright.workflows.mutating.cheap_replies import cheap_replies
from clausewright.workflows.mutating.fixed_agents import fixed_agents, rates_outside
from clausewright.workflows.mutating.mutants import Mutant, Played
from clausewright.workflows.mutating.thresholds import Thresholds
from clausewright.workflows.mutating.violations import violated_checks
from clausewright.workflows.suite_run import run_suite
from clausewright.workspace.project import Project

_HAND_WRITTEN = "Its assertions are Python, and cannot be run again without the agent."
_FAILURES_SHOWN = 10


def mutate(project: Project, name: str, agent: str | None = None) -> tuple[Plan, dict[str, list[Mutant]]]:
    """The mutants of each clause. Raises RefusalError unless the suite passes."""
    plan = load_plan(project, name)
    run = run_suite(project, name, agent=agent)
    if not (run.end and run.end.green) or run.end.partial:
        raise RefusalError(_why_not(run, project.generated_folder(name)))
    return plan, derive_mutants(project.root, plan, run)


def derive_mutants(root: str, plan: Plan, run: Run) -> dict[str, list[Mutant]]:
    context = GradingContext(root, plan)
    transcripts = {result.case: result.transcript for result in run.results if result.trial == 0}
    mutants: dict[str, list[Mutant]] = {clause.id: [] for clause in plan.clauses if clause.required}
    played: dict[str, list[Played]] = defaultdict(list)
    for case in plan.cases:
        transcript = transcripts.get(case.id)
        if case.test or not transcript:
            why = _HAND_WRITTEN if case.test else "The run recorded no transcript for it."
            mutants[case.clause].append(
                Mutant(f"breaks {case.test or 'this case'}", "unproven", case.id, why)
            )
        else:
            played[case.clause].append(Played(case, transcript))
    exercised = {rule.clause for rule in plan.rules if rule.must_be_exercised}
    whole_run = [transcript for transcript in transcripts.values() if transcript]
    thresholds = Thresholds(plan, context)
    for clause in plan.clauses:
        found, own = mutants.get(clause.id, []), played[clause.id]
        whole = [*thresholds.moved(clause, own)]
        if own:
            whole += fixed_agents(own, clause.id in exercised, context)
        if found:  # a test that could not be tried may be the one that catches these
            whole = [
                m._replace(fate="unproven", note=_HAND_WRITTEN) if m.fate == "survived" else m for m in whole
            ]
        found += violated_checks(own, whole_run, context)
        found += (mutant for each in own for mutant in cheap_replies(clause, each, context))
        found += whole
    for band in plan.bands:
        mutants[band.clause] += rates_outside(band)
    return mutants


def _why_not(run: Run, folder: str) -> str:
    failures = [
        f"  {result.clause} {result.kind}: {shorten(graded.verdict.detail)}"
        for result in run.results
        if result.status != "pass"
        for graded in failed_checks(result)[:1]
    ]
    heading = f"The suite of {run.header.spec} must pass whole before it can be mutated."
    return "\n".join([heading, *failures[:_FAILURES_SHOWN], f"Run `pytest {folder}` for the details."])
