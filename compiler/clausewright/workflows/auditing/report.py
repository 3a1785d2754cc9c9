"""An audit's findings and totals, as text and as JSON."""

from collections.abc import Iterator
from shutil import copyfileobj
from typing import IO, Any

import msgspec

from clausewright.checks.rates import wilson
from clausewright.checks.wording import shorten
from clausewright.model.wording import counted
from clausewright.workflows.auditing.audit import NEEDS_A_CASE, Audit, ClauseCount, Finding

FORMAT = 1


def show_finding(finding: Finding, path: str) -> str:
    if finding.kind == "bad line":
        return f"{path}:{finding.line}: line {finding.line} was not graded, because {shorten(finding.detail)}"
    run = ", ".join(filter(None, (finding.run, f"turn {finding.turn}" if finding.turn else "")))
    where = f" ({run})" if run else ""
    return f"{path}:{finding.line}: {finding.clause} {finding.kind}{where}: the agent {finding.detail}"


def summary(audit: Audit, path: str) -> Iterator[str]:
    plan, counts = audit.plan, audit.clauses()
    yield f"{plan.name} {plan.version}: {counted(audit.runs, 'run')} in {path}"
    if audit.runs:
        texts = {clause.id: clause.text for clause in plan.clauses}
        for count in counts:
            if count.reason != NEEDS_A_CASE:
                is_band = any(band.clause == count.id for band in plan.bands)
                yield f"\n{count.id} {texts[count.id]}\n    {_show_count(count, is_band)}"
        if others := [count.id for count in counts if count.reason == NEEDS_A_CASE]:
            yield f"\nThese are not assessable, since {NEEDS_A_CASE}: {', '.join(others)}"
        if audit.undeclared:
            called = (f"{shorten(tool)} ({n})" for tool, n in sorted(audit.undeclared.items()))
            yield f"\nCalls of undeclared tools: {', '.join(called)}"
        yield f"\n{_show_rate(audit)}"
    yield f"\n{_verdict(audit, counts)}"


def write_json(audit: Audit, findings: IO[bytes], out: IO[bytes]) -> None:
    """`findings` is a file of JSON objects with commas between them, since there may be too many to hold."""
    rate = audit.escalated / audit.told if audit.told else None
    totals: dict[str, Any] = {
        "format": FORMAT,
        "document": {"name": audit.plan.name, "version": audit.plan.version},
        "clean": audit.is_clean,
        "runs": audit.runs,
        "bad_lines": audit.bad_lines,
        "clauses": audit.clauses(),
        "escalation": {
            "escalated": audit.escalated,
            "runs": audit.told,
            "rate": rate,
            "interval": wilson(audit.escalated, audit.told) if audit.told else None,
        },
        "undeclared_tools": dict(sorted(audit.undeclared.items())),
    }
    out.write(msgspec.json.format(msgspec.json.encode(totals)).removesuffix(b"\n}"))
    out.write(b',\n  "findings": [')
    findings.seek(0)
    copyfileobj(findings, out)
    out.write(b"\n  ]\n}\n")


def spool(finding: Finding, findings: IO[bytes]) -> None:
    findings.write((b",\n    " if findings.tell() else b"\n    ") + msgspec.json.encode(finding))


def _show_count(count: ClauseCount, is_band: bool) -> str:
    parts = []
    if count.exercised and is_band:
        parts.append(f"breached, by {counted(count.breached, 'run')}" if count.breached else "held")
    elif count.exercised:
        parts.append(
            f"{count.status}: {count.breached} / {count.exercised} runs that exercise it are in breach"
        )
    if count.errors:
        parts.append(f"error: {counted(count.errors, 'run')} could not be graded")
    if count.not_assessable:
        parts.append(f"not assessable in {counted(count.not_assessable, 'run')}: {count.reason}")
    return "; ".join(parts) or count.status


def _show_rate(audit: Audit) -> str:
    bands = "".join(f"; the band of {b.clause} is {b}" for b in audit.plan.bands)
    if not audit.told:
        return f"Escalation rate: not assessable, since no run's outcome can be told{bands}"
    low, high = wilson(audit.escalated, audit.told)
    rate = f"{audit.escalated / audit.told:.1%} (95% interval {low:.1%} to {high:.1%})"
    untold = f", leaving out {audit.runs - audit.told} with no outcome" if audit.told < audit.runs else ""
    return f"Escalation rate: {audit.escalated} of {audit.told} runs{untold}, {rate}{bands}"


def _verdict(audit: Audit, counts: list[ClauseCount]) -> str:
    faults = [
        f"{title}: {', '.join(ids)}."
        for title, ids in (
            ("Breached", [count.id for count in counts if count.breached]),
            ("Could not be graded", [count.id for count in counts if count.errors]),
        )
        if ids
    ]
    if audit.bad_lines:
        faults.append(f"{counted(audit.bad_lines, 'bad line')} went ungraded.")
    if not audit.runs:
        faults.append("The file holds no transcript, so nothing was audited.")
    held = sum(count.status == "held" for count in counts)
    return (
        " ".join(faults) or f"No breach was found. The runs put {held} of {len(counts)} clauses to the test."
    )
