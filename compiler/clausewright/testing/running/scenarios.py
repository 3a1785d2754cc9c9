"""The scenario of a hand-written test, from the arguments of `harness.run`."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, TypedDict

import msgspec

from clausewright.model.cases import Stub
from clausewright.model.diagnostics import DiagnosticError, Place, did_you_mean
from clausewright.model.scenario import Scenario
from clausewright.plan import Plan
from clausewright.run.toolbox import declared_tools
from clausewright.workspace.files import resolve

Approval = Literal["none", "this run", "another run"]
_APPROVAL_BY_KIND: dict[str, Approval] = {
    "approved": "this run",
    "allowed": "this run",
    "denied": "this run",
    "replayed": "another run",
}


class Staging(TypedDict, total=False):
    """Each but `approval` means what it does in cases.yaml."""

    turns: Sequence[str]
    messages: Sequence[Mapping[str, Any]]
    facts: Mapping[str, object]
    given: Mapping[str, object]
    tools: Mapping[str, Mapping[str, Any]]
    sources: Mapping[str, str]
    confirm: str
    approval: Approval


class StagingError(Exception):
    """The arguments describe no scenario."""


def stage(plan: Plan, clause: str, kind: str, say: str | None, staging: Staging) -> Scenario:
    """The clause and the kind bring what they bring to a case in YAML: an approval, or a built defect."""
    _require_known("argument", staging, Staging.__annotations__)
    if (say is None) == ("turns" not in staging):
        raise StagingError("give either `say` or `turns`")
    _require_known("tool", staging.get("tools", {}), declared_tools(plan))
    _require_known("source", staging.get("sources", {}), plan.sources)
    approval = staging.get("approval", _APPROVAL_BY_KIND.get(kind, "none"))
    irreversible = [tool for tool, is_irreversible in plan.actions.items() if is_irreversible]
    approves = [tool for tool in irreversible if tool == own_tool(plan, clause)] or irreversible
    if approval == "none" and kind != "unapproved":
        approves = []
    written = {
        "turns": staging.get("turns", [say]),
        "messages": staging.get("messages", ()),
        "facts": _as_typed(plan, staging.get("facts", {})),
        "given": _as_typed(plan, staging.get("given", {})),
        "tools": staging.get("tools", {}),
        "sources": staging.get("sources", {}),
        "confirm": staging.get("confirm"),
        "approval": approval,
        "approves": approves,
        "defect": getattr(_form(plan, clause), "defect", None),
    }
    try:
        scenario = msgspec.convert(msgspec.to_builtins(written), Scenario)
    except (TypeError, msgspec.ValidationError) as error:
        raise StagingError(str(error).replace("`$.", "`")) from None
    if not scenario.turns or not all(turn.strip() for turn in scenario.turns):
        raise StagingError("the user says nothing")
    return msgspec.structs.replace(
        scenario,
        tools={name: _located(plan, stub) for name, stub in scenario.tools.items()},
        sources={name: _path(plan, path) for name, path in scenario.sources.items()},
    )


def own_tool(plan: Plan, clause: str) -> str | None:
    return getattr(_form(plan, clause), "tool", None)


def _form(plan: Plan, clause: str) -> object:
    return next((each.form for each in plan.clauses if each.id == clause), None)


def _require_known(what: str, names: Mapping[str, object], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise StagingError(
                f"there is no {what} `{name}`. {did_you_mean(str(name), sorted(known))}".strip()
            )


def _as_typed(plan: Plan, facts: Mapping[str, object]) -> dict[str, str]:
    """Python's values as an author would type them."""
    if plan.inputs:
        _require_known("input", facts, plan.inputs)
    typed = {}
    for name, value in facts.items():
        if value is None:
            raise StagingError(f"`{name}` is None: leave it out to withhold it")
        if isinstance(value, bool):
            typed[name] = "yes" if value else "no"
        else:
            typed[name] = f"{value:f}" if isinstance(value, Decimal) else str(value)
        try:
            if name in plan.inputs:
                plan.inputs[name].read(typed[name])
        except ValueError as error:
            raise StagingError(f"`{name}` is {typed[name]}: {error}") from None
    return typed


def _located(plan: Plan, stub: Stub) -> Stub:
    return msgspec.structs.replace(stub, table=_path(plan, stub.table)) if stub.table else stub


def _path(plan: Plan, written: str) -> str:
    try:
        return resolve(plan.folder, written, Place(plan.document_path))
    except DiagnosticError as error:
        raise StagingError(error.diagnostics[0].message) from None
