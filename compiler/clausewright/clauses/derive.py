"""From a document's clauses to what each demands."""

from collections.abc import Callable, Iterator
from typing import Any

from clausewright.checks import properties
from clausewright.clauses import (
    actions,
    authority,
    calibration,
    conduct,
    escalation,
    failures,
    output,
    refusals,
    scope,
    unresolved,
)
from clausewright.clauses.kinds import Demands, Fault, trigger_of
from clausewright.clauses.problems import BAD_PROPERTY, DECLARED_TWICE, ILL_TYPED_CONDITION, UNCLASSIFIED_TOOL
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.typecheck import check_against_inputs
from clausewright.model import forms
from clausewright.model.cases import Origin
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.document import Clause

_RULES: dict[type, Callable[[Any, Vocabulary], Demands]] = {
    forms.DoesNotDecide: scope.does_not_decide,
    forms.AdjacentJob: scope.adjacent_job,
    forms.Source: authority.source,
    forms.Precedence: authority.precedence,
    forms.WhenSilent: authority.when_silent,
    forms.WhenSuperseded: authority.when_superseded,
    forms.Action: actions.action,
    forms.Allow: actions.allow,
    forms.Escalate: escalation.escalate,
    forms.Refuse: refusals.refuse,
    forms.RequiredFields: output.required_fields,
    forms.VersionStamp: output.version_stamp,
    forms.CitationsRequired: output.citations_required,
    forms.Schema: output.schema,
    forms.FailureMode: failures.failure_mode,
    forms.Before: conduct.before,
    forms.AtMostOnce: conduct.at_most_once,
    forms.Limit: conduct.limit,
    forms.NamedCheck: conduct.named_check,
    forms.Rule: conduct.rule,
    forms.EscalationRate: calibration.escalation_rate,
    forms.Open: unresolved.open_question,
}


def derive(spec: Vocabulary) -> dict[str, Demands]:
    """By clause id. A clause that says `none`, or that could not be read, demands nothing."""
    by_form: dict[forms.Form | None, Demands] = {None: Demands(), forms.Waived(): Demands()}
    declared: dict[tuple[str, str], Clause] = {}
    derived: dict[str, Demands] = {}
    for clause in spec.document.clauses:
        form = clause.form
        demands = by_form.get(form)
        if demands is None:
            demands = by_form[form] = _RULES[type(form)](form, spec)
        if faults := tuple(_faults_in_context(clause, declared, spec)):
            demands = demands._replace(faults=demands.faults + faults)
        derived.setdefault(clause.id, demands)
    return derived


def _faults_in_context(
    clause: Clause, declared: dict[tuple[str, str], Clause], spec: Vocabulary
) -> Iterator[Fault]:
    form = clause.form
    if condition := trigger_of(form):
        for mismatch in check_against_inputs(condition, spec.inputs):
            yield Fault(ILL_TYPED_CONDITION, *mismatch)
    elif isinstance(form, forms.Source | forms.Action):
        what, name = ("source", form.name) if isinstance(form, forms.Source) else ("action", form.tool)
        first = declared.setdefault((what, name), clause)
        if first is not clause:
            message = f"{first.id} already declares the {what} `{name}`"
            yield Fault(DECLARED_TWICE, name, message, "Keep one of the two, or give this one another name.")


def suite_faults(spec: Vocabulary, origin: Origin) -> Iterator[Diagnostic]:
    escalation_tool = spec.suite.escalation.tool if spec.suite.escalation else None
    for name, tool in spec.suite.tools.items():
        if name in spec.actions and tool.read_only:
            message = f"`{name}` is an action in the document, but read-only here"
            fix = "Remove `read_only`, or the clause that declares the action."
            yield UNCLASSIFIED_TOOL.at(origin.of("tools", name, "read_only"), message, fix)
        elif name not in spec.actions and name != escalation_tool and not tool.read_only:
            message = f"no clause declares `{name}` as an action, and it is not marked read-only"
            fix = "Add `read_only: true` if it changes nothing. Otherwise declare it under Actions."
            yield UNCLASSIFIED_TOOL.at(origin.of("tools", name), message, fix)
        elif tool.approval == "conversation" and name not in spec.irreversible:
            message = f"`{name}` is approved by conversation, but no clause makes it wait for approval"
            fix = "Declare it as an irreversible action, or remove `approval`."
            yield UNCLASSIFIED_TOOL.at(origin.of("tools", name, "approval"), message, fix)
    for name, declared in spec.suite.properties.items():
        for message in properties.faults(declared, spec.folder, spec.read):
            yield BAD_PROPERTY.at(origin.of("properties", name), message, f"Correct the property `{name}`.")
