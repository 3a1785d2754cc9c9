"""The few lines that end a suite's run."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from clausewright.model.results import Status
from clausewright.model.wording import counted, listed
from clausewright.plan import Plan
from clausewright.testing.reporting.findings import MOST_LISTED, clauses_named
from clausewright.testing.reporting.ledger import Ledger
from clausewright.testing.reporting.tally import Tally
from clausewright.testing.rows import row

_MOST_TAGS = 20
_MOST_WARNINGS = 3


def summarise(ledger: Ledger) -> Iterator[str]:
    plan, tally = ledger.plan, ledger.tally
    if plan:
        yield from _clauses(plan, ledger)
        yield row("Cases", _cases(tally))
    if ledger.errors:
        named = clauses_named(ledger.errors)
        yield row(
            "Build", "`clausewright check` fails" + (f" on {listed(named, MOST_LISTED)}" if named else "")
        )
    if plan is None or tally.blocked:
        return
    yield from _repeats(plan, tally)
    yield from _standing(tally)
    yield from (row("Band", finding.headline) for finding in ledger.findings if finding.kind == "band")
    yield from _cache(plan, tally)
    yield from _tags(tally)
    if plan.suite.properties:
        from clausewright.checks.properties import tier_report

        if report := tier_report(tally.results()).rstrip():
            yield report
    for warning in ledger.warnings[:_MOST_WARNINGS]:
        yield row("Warning", f"{warning.message} ({warning.code})")
    if len(ledger.warnings) > _MOST_WARNINGS:
        yield row("", f"`clausewright check` shows all {len(ledger.warnings):,} warnings")
    if ledger.notice:
        yield row("Notice", ledger.notice)
    if ledger.writer and not ledger.writer.fault:
        yield row("Recorded in", ledger.writer.path)


def _clauses(plan: Plan, ledger: Ledger) -> Iterator[str]:
    """A clause counts towards the score only if it is covered, and all that tests it ran and passed."""
    tally = ledger.tally
    known = {clause.id for clause in plan.clauses}
    added = [clause for clause in clauses_named(ledger.errors) if clause not in known]
    outcomes = ledger.outcomes()
    not_run = set(tally.not_run())
    untested = {case.clause for case in plan.cases if case.id in not_run}
    must_be_exercised = {rule.clause for rule in plan.rules if rule.must_be_exercised}
    unexercised = must_be_exercised - {clause for clause, seen in tally.rules.items() if seen.exercised}
    groups = {
        "Uncovered": {*plan.uncovered, *clauses_named(ledger.errors)},
        "Not run": known if tally.blocked else set(),
        "Failed": {clause for clause, status in outcomes if status == "fail"},
        "Errors": {clause for clause, status in outcomes if status == "error"},
        "Left out": untested | unexercised | {clause for clause, status in outcomes if status is None},
    }
    everything = [*(clause.id for clause in plan.clauses), *added]
    sorted_into: dict[str, list[str]] = defaultdict(list)
    for clause in everything:
        sorted_into[next((name for name, members in groups.items() if clause in members), "")].append(clause)
    passed = len(sorted_into[""])
    score = f"{passed:,} of {counted(len(everything), 'clause')} upheld"
    score += f" ({100 * passed // len(everything)}%)" if everything else ""
    unproven = len(sorted_into["Not run"]) + len(sorted_into["Left out"])
    yield row("Score", score + (f", {unproven:,} not run in full" if unproven else ""))
    for name in ("Uncovered", "Failed", "Errors"):
        if sorted_into[name]:
            yield row(name, listed(sorted_into[name], 100))


def _cases(tally: Tally) -> str:
    total = len(tally.by_case) + len(tally.not_run())
    if tally.blocked:
        return f"0 of {total:,} ran"
    text = _passes(Counter(tally.statuses().values()), total)
    return text + (f", {len(tally.not_run()):,} not run (a partial run)" if tally.not_run() else "")


def _passes(counts: Counter[Status], total: int) -> str:
    text = f"{counts['pass']:,} of {total:,} passed"
    text += f", {counts['fail']:,} failed" if counts["fail"] else ""
    return text + (f", {counted(counts['error'], 'error')}" if counts["error"] else "")


def _repeats(plan: Plan, tally: Tally) -> Iterator[str]:
    repeats = plan.suite.repeats
    if repeats == 1:
        return
    played = {case: results for case, results in sorted(tally.by_case.items()) if results[0].transcript}
    short = [
        f"{case} {passed}/{len(results)}"
        for case, results in played.items()
        if (passed := sum(result.status == "pass" for result in results)) < len(results)
    ]
    steady = f"{repeats}/{repeats} in {len(played) - len(short):,} of {counted(len(played), 'case')}"
    yield row("Repeats", steady + (f"; {listed(short, 10)}" if short else ""))


def _standing(tally: Tally) -> Iterator[str]:
    states = defaultdict(list)
    for clause, seen in tally.rules.items():
        if seen.breaches:
            states["breached"].append(f"{clause} ({len(seen.breaches):,} of {seen.exercised:,} replies)")
        elif seen.errors:
            states["not graded"].append(clause)
        elif seen.exercised:
            states["held"].append(f"{clause} ({seen.exercised:,} of {seen.exercised:,})")
        else:
            states["not exercised"].append(clause)
    order = ("breached", "not graded", "not exercised", "held")
    if states:
        yield row(
            "Standing",
            "\n".join(f"{state}: {listed(states[state], MOST_LISTED)}" for state in order if states[state]),
        )


def _cache(plan: Plan, tally: Tally) -> Iterator[str]:
    if plan.suite.depends_on is not None:
        replies = tally.replies()
        cached = sum(reply.cached for reply in replies)
        yield row("Cache", f"{cached:,} of {counted(len(replies), 'reply', 'replies')} came from the cache")


def _tags(tally: Tally) -> Iterator[str]:
    by_tag: dict[str, Counter[Status]] = defaultdict(Counter)
    for case, status in tally.statuses().items():
        for tag in tally.by_case[case][0].tags:
            by_tag[tag][status] += 1
    # Where there are too many to show, those that went wrong come first.
    tags = sorted(by_tag, key=lambda tag: (by_tag[tag]["pass"] == by_tag[tag].total(), tag))
    lines = [f"{tag}: {_passes(by_tag[tag], by_tag[tag].total())}" for tag in tags[:_MOST_TAGS]]
    if len(tags) > _MOST_TAGS:
        lines.append(f"and {counted(len(tags) - _MOST_TAGS, 'more tag')}")
    if lines:
        yield row("By tag", "\n".join(lines))
