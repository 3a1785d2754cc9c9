"""Showing that each clause's cases can fail, from the transcripts of one passing run."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from clausewright.build.stored import load_plan
from clausewright.checks.wording import shorten
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Run
from clausewright.model.wording import counted
from clausewright.plan import Plan
from clausewright.run.context import GradingContext
from clausewright.workflows.mutants import Mutant, Played
from clausewright.workflows.mutants_agents import fixed_agents, rates_outside
from clausewright.workflows.mutants_checks import violated_checks
from clausewright.workflows.mutants_text import cheap_replies
from clausewright.workflows.mutants_thresholds import Thresholds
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
        found += violated_checks(own, context)
        found += (mutant for each in own for mutant in cheap_replies(clause, each, context))
        found += whole
    for band in plan.bands:
        mutants[band.clause] += rates_outside(band)
    return mutants


def report(plan: Plan, mutants: dict[str, list[Mutant]], verbose: bool) -> Iterator[str]:
    texts = {clause.id: clause.text for clause in plan.clauses}
    for clause, own in mutants.items():
        yield f"{clause} {shorten(texts[clause])}\n    {_tally(own)}"
        caught = [mutant for mutant in own if mutant.fate == "caught"]
        if caught and not verbose:
            kinds = Counter(
                "breaks a check" if not m.note else m.misbehaviour.partition(",")[0] for m in caught
            )
            yield "    caught: " + "; ".join(f"{kind} ({n})" if n > 1 else kind for kind, n in kinds.items())
        for mutant in own:
            if verbose or mutant.fate != "caught":
                yield _show(mutant, clause)
    yield f"\n{plan.name}: {_tally([mutant for own in mutants.values() for mutant in own])}"
    for fate, title in (("survived", "Tighten the cases of"), ("unproven", "Not wholly proven")):
        if clauses := [clause for clause, own in mutants.items() if any(m.fate == fate for m in own)]:
            yield f"{title}: {', '.join(clauses)}"


def _tally(mutants: list[Mutant]) -> str:
    fates = Counter(mutant.fate for mutant in mutants)
    rest = "".join(f", {fates[fate]:,} {fate}" for fate in ("survived", "unproven") if fates[fate])
    return f"{fates['caught']:,} of {counted(len(mutants), 'mutant')} caught{rest}"


def _show(mutant: Mutant, clause: str) -> str:
    case = f", in case {mutant.case}" if mutant.case else ""
    if mutant.fate == "caught":
        by = f", by the check that it {mutant.note}" if mutant.note else ""
        return f"    caught: an agent that {mutant.misbehaviour}{case}{by}"
    return f"    {mutant.fate} {clause}: an agent that {mutant.misbehaviour}{case}\n        {mutant.note}"


def _why_not(run: Run, folder: str) -> str:
    failures = [
        f"  {result.clause} {result.kind}: {shorten(graded.verdict.detail)}"
        for result in run.results
        if result.status != "pass"
        for graded in [each for each in result.checks if each.verdict.status in ("fail", "error")][:1]
    ]
    heading = f"The suite of {run.header.spec} must pass whole before it can be mutated."
    return "\n".join([heading, *failures[:_FAILURES_SHOWN], f"Run `pytest {folder}` for the details."])
