"""What a suite holds its agent to. Results alone cannot show that a case now asks for less."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from clausewright.checks import Check, HasFields, IsStamped
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.schemas import Snapshot
from clausewright.history.scorecard import Marks
from clausewright.plan import Plan, PlannedCase
from clausewright.workspace.digests import digest
from clausewright.workspace.files import Files, read_text


class Promise(Struct, frozen=True, omit_defaults=True):
    clause: str
    kind: str
    fingerprint: str  # the clause's, which it keeps under another number
    scenario: str  # a digest, since a scenario may hold what should not be copied about
    expects: dict[str, str]  # a digest of each expectation, and "criterion: what it expects"
    reason: str | None = None
    marks: Marks = {}


class Bound(Struct, frozen=True, omit_defaults=True):
    low: float
    high: float | None = None

    def __str__(self) -> str:
        return f"{self.low:g}" if self.high is None else f"{self.low:g}% to {self.high:g}%"

    def is_looser_than(self, other: "Bound") -> bool:
        return self.low < other.low or (self.high or 0) > (other.high or 0)


class Promises(Struct, frozen=True):
    bounds: dict[str, Bound]  # the settings that no case carries, by their keys under `retired`
    schemas: dict[str, Snapshot]
    retired: dict[str, str]
    cases: dict[str, Promise]


def short_digest(value: object) -> str:
    return digest(msgspec.json.encode(value, order="deterministic"))[:12]


def promises_of(plan: Plan, files: Files, schemas: dict[str, Snapshot]) -> Promises:
    """Gaps promise nothing, and are left out."""
    fingerprints = {clause.id: clause.fingerprint for clause in plan.clauses}
    source_of = cache(lambda path: ast.parse(read_text(files, path) or ""))
    cases = {}
    for case in sorted(plan.cases, key=lambda case: case.id):
        if case.state in ("filled", "stale"):
            scenario, expects = _hand_written(case, source_of) if case.test else _generated(case)
            fingerprint = fingerprints.get(case.clause, "")
            cases[case.id] = Promise(case.clause, case.kind, fingerprint, scenario, expects, case.reason)
    return Promises(dict(_bounds(plan)), schemas, dict(sorted(plan.suite.retired.items())), cases)


def _generated(case: PlannedCase) -> tuple[str, dict[str, str]]:
    parts = (part for check in case.checks for part in _parts(check))
    expects = {
        short_digest(_timeless(part)): f"{part.criterion}: {_timeless(part).describe()}" for part in parts
    }
    # Declaring one more irreversible action lengthens `approves` in cases that nobody touched.
    return short_digest(case.scenario and replace(case.scenario, approves=())), expects


def _parts(check: Any) -> Iterator[Check]:
    """One for each tool or field that a check lists, so that a longer list only adds expectations."""
    if isinstance(check, HasFields):
        yield from (replace(check, names=(name,)) for name in check.names)
    elif hasattr(check, "unless"):
        for tool in check.tools:
            yield replace(check, tools=(tool,), unless={t: a for t, a in check.unless.items() if t == tool})
    elif hasattr(check, "tools"):
        yield from (replace(check, tools=(tool,)) for tool in check.tools)
    else:
        yield check


def _timeless(check: Check) -> Check:
    """A new version of the document or of a schema asks for no less."""
    return replace(check, version="the current version") if isinstance(check, IsStamped | Conforms) else check


def _hand_written(case: PlannedCase, source_of: Any) -> tuple[str, dict[str, str]]:
    """Its `assert` statements are what it expects, and its other statements are its scenario."""
    path, *names = (case.test or "").split("::")
    body = source_of(path).body
    for name in names:
        body = next((node.body for node in reversed(body) if getattr(node, "name", None) == name), [])
    asserts = [ast.unparse(node.test) for node in body if isinstance(node, ast.Assert)]
    rest = [
        ast.unparse(node) for node in body if not isinstance(node, ast.Assert) and not _is_docstring(node)
    ]
    return short_digest(rest), {short_digest(test): f"assert: {test}" for test in asserts}


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _bounds(plan: Plan) -> Iterator[tuple[str, Bound]]:
    if plan.bands:
        low, high = max(band.low for band in plan.bands), min(band.high for band in plan.bands)
        yield "escalation-rate", Bound(float(low), float(high))
    if plan.suite.judge and plan.suite.judge.calibration:
        yield "judge-floor", Bound(plan.suite.judge.calibration.floor)
    yield "repeats", Bound(float(plan.suite.repeats))
