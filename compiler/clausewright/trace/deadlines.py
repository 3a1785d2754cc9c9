"""A timeline's label is checked only in a case that has a deadline, so some case must have one."""

from collections.abc import Iterator

from clausewright.checks.properties import TimelineAddsUp
from clausewright.model.cases import Origin
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.properties import Timeline
from clausewright.model.suite import Suite
from clausewright.plan import PlannedCase
from clausewright.trace.problems import UNTESTED_LABEL


def untested_labels(cases: list[PlannedCase], suite: Suite, origin: Origin) -> Iterator[Diagnostic]:
    for name, declared in suite.properties.items():
        if not (isinstance(declared, Timeline) and declared.label and declared.deadline):
            continue
        check, fact = TimelineAddsUp(name, declared), declared.deadline.removeprefix("facts.")
        scenarios = [case.scenario for case in cases if case.scenario and check in case.checks]
        if scenarios and not any((each.given | each.facts).get(fact) for each in scenarios):
            message = f"no case that checks `{name}` has a deadline, so `{declared.label}` is never checked"
            fix = f"Give one of them the fact `{fact}`."
            yield UNTESTED_LABEL.at(origin.of("properties", name, "label"), message, fix)
