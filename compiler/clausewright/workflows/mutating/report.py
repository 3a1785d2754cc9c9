"""Each clause's mutants, as `mutate` prints them."""

from collections import Counter
from collections.abc import Iterator

from clausewright.checks.wording import shorten
from clausewright.model.wording import counted
from clausewright.plan import Plan
from clausewright.workflows.mutating.mutants import Mutant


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
