"""What a suite holds its agent to. Results alone cannot show that a case now asks for less."""

import ast
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from clausewright.checks import ActsOnTheFacts, Check, HasFields, IsStamped, TakesNoAction
from clausewright.checks.properties.conformance import Conforms
from clausewright.checks.properties.schema_versions import Snapshot, snapshots
from clausewright.history.code_digests import Code
from clausewright.history.scorecard import Marks
from clausewright.model.properties import AnyProperty, Conformance, UserFunction
from clausewright.model.suite import Suite
from clausewright.plan import Plan, PlannedCase
from clausewright.workspace.digests import digest
from clausewright.workspace.files import Files, read_text

SHADOW_WINDOW = "shadow-window"
RETURNS = " returns "  # in a setting's name, between a tool and one key of its result


class Promise(Struct, frozen=True, omit_defaults=True):
    clause: str
    kind: str
    fingerprint: str  # the clause's, which it keeps under another number
    scenario: str  # a digest, since a scenario may hold what should not be copied about
    expects: dict[str, str]  # a digest of each expectation, and "criterion: what it expects"
    reason: str | None = None
    marks: Marks = {}


class Bound(Struct, frozen=True, omit_defaults=True):
    low: float = 0.0
    high: float = 0.0  # 0 where there is none

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}" if self.low and self.high else f"{self.low or self.high:g}"

    def is_looser_than(self, other: "Bound") -> bool:
        return self.low < other.low or self.high > other.high


class Promises(Struct, frozen=True):
    """`bounds` and `settings` hold what no case carries, by their keys under `retired`."""

    bounds: dict[str, Bound]
    settings: dict[str, str]  # digests, since none of these has a stricter and a looser side
    schemas: dict[str, Snapshot]
    retired: dict[str, str]
    cases: dict[str, Promise]


def short_digest(value: object) -> str:
    return digest(msgspec.json.encode(value, order="deterministic"))[:12]


def promises_of(plan: Plan, files: Files, load: Callable[[str], Any] | None = None) -> Promises:
    """Gaps promise nothing, and are left out. `load` imports a pydantic model, to take its schema."""
    fingerprints = {clause.id: clause.fingerprint for clause in plan.clauses}
    code_of = cache(lambda path: Code(read_text(files, path) or ""))
    properties = {
        name: short_digest(_property(declared, plan.folder, code_of))
        for name, declared in plan.suite.properties.items()
    }
    cases = {}
    for case in sorted(plan.cases, key=lambda case: case.id):
        if case.state in ("filled", "stale"):
            scenario, expects = (
                _hand_written(case.test, code_of) if case.test else _generated(case, properties)
            )
            fingerprint = fingerprints.get(case.clause, "")
            cases[case.id] = Promise(case.clause, case.kind, fingerprint, scenario, expects, case.reason)
    settings = properties | {name: short_digest(value) for name, value in _settings(plan.suite)}
    retired = dict(sorted(plan.suite.retired.items()))
    checks = [rule.check for rule in plan.rules] + [check for case in plan.cases for check in case.checks]
    schemas = snapshots(checks, partial(read_text, files), load)
    return Promises(dict(_bounds(plan)), dict(sorted(settings.items())), schemas, retired, cases)


def _generated(case: PlannedCase, properties: dict[str, str]) -> tuple[str, dict[str, str]]:
    parts = (_timeless(part) for check in case.checks for part in _parts(check))
    expects = {
        short_digest([part, properties.get(part.criterion)]): f"{part.criterion}: {part.describe()}"
        for part in parts
    }
    # Declaring one more irreversible action lengthens `approves` in cases that nobody touched.
    return short_digest(case.scenario and replace(case.scenario, approves=())), expects


def _parts(check: Check) -> Iterator[Check]:
    """One for each tool or field that a check lists, so that a longer list only adds expectations."""
    if isinstance(check, HasFields):
        yield from (replace(check, names=(name,)) for name in check.names)
    elif isinstance(check, ActsOnTheFacts):
        for tool in check.tools:
            yield replace(check, tools=(tool,), unless={t: a for t, a in check.unless.items() if t == tool})
    elif isinstance(check, TakesNoAction):
        yield from (replace(check, tools=(tool,)) for tool in check.tools)
    else:
        yield check


def _timeless(check: Check) -> Check:
    """A new version of the document or of a schema asks for no less."""
    return replace(check, version="the current version") if isinstance(check, IsStamped | Conforms) else check


def _hand_written(test: str, code_of: Callable[[str], Code]) -> tuple[str, dict[str, str]]:
    """Its `assert` statements are what it expects, and the rest of it is its scenario."""
    path, *names = test.split("::")
    code = code_of(path)
    function = code.function(names)
    if function is None:
        return "", {}
    asserts = [node.test for node in function.body if isinstance(node, ast.Assert)]
    rest = [node for node in function.body if not isinstance(node, ast.Assert)]
    parameters = [node for node in function.decorator_list if "parametrize" in ast.unparse(node)]
    expects = {short_digest(code.meaning(node)): f"assert: {ast.unparse(node)}" for node in asserts}
    return short_digest(code.meaning(*parameters, function.args, *rest)), expects


def _property(declared: AnyProperty, folder: str, code_of: Callable[[str], Code]) -> object:
    if isinstance(declared, Conformance):
        return declared.schema  # its version may change freely
    if not isinstance(declared, UserFunction):
        return declared
    module, _, attribute = declared.function.partition(":")
    stem, name = module.removesuffix(".py").replace(".", "/"), ast.Name(attribute.partition(".")[0])
    paths = (f"{start}{stem}{end}" for start in (f"{folder}/", "") for end in (".py", "/__init__.py"))
    return [declared, *(code_of(path).meaning(name) for path in paths)]


def _settings(suite: Suite) -> Iterator[tuple[str, Any]]:
    """Each decides what the cases stage, or how a reply is read."""
    yield "outcomes", {outcome: sorted(phrases) for outcome, phrases in suite.outcomes.items()}
    yield "escalation-tool", suite.escalation
    yield "error_prefix", suite.error_prefix
    for name, tool in suite.tools.items():  # its description and parameters are part of the prompt
        returns = tool.returns
        if returns and isinstance(returns, dict):
            # Each key is a setting of its own, so that one more takes nothing away.
            yield from ((f"tools.{name}{RETURNS}{key}", value) for key, value in returns.items())
            returns = "some keys"
        yield f"tools.{name}", replace(tool, description="", parameters=None, returns=returns)
    if suite.judge and suite.judge.calibration:
        yield "judge-weighting", suite.judge.calibration.weighting


def _bounds(plan: Plan) -> Iterator[tuple[str, Bound]]:
    suite = plan.suite
    if plan.bands:
        low, high = max(band.low for band in plan.bands), min(band.high for band in plan.bands)
        yield "escalation-rate", Bound(float(low), float(high))
    if suite.judge and suite.judge.calibration:
        yield "judge-floor", Bound(suite.judge.calibration.floor)
        yield "judge-examples", Bound(float(suite.judge.calibration.min_examples))
    yield SHADOW_WINDOW, Bound(float(suite.shadow.window))
    yield "repeats", Bound(float(suite.repeats))
    yield "timeout", Bound(high=suite.timeout)
