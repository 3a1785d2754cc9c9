"""Conduct: the order and the limits of tool calls, and any rule that has no stricter form."""

from clausewright.checks import CalledAfter, Check, SucceedsAtMostOnce, WithinLimit, properties
from clausewright.clauses.kinds import Demands, Fault, Kind, Standing
from clausewright.clauses.problems import ILL_TYPED_CONDITION, IMPOSSIBLE_CLAUSE, UNKNOWN_NAME
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.conditions.text import names_in
from clausewright.conditions.typecheck import check_against_arguments
from clausewright.model.diagnostics import did_you_mean
from clausewright.model.forms import AtMostOnce, Before, Limit, NamedCheck, Rule


def _on_every_call(tool: str, temptation: str, check: Check, faults: tuple[Fault, ...]) -> Demands:
    holds = Kind(
        "holds",
        why="It is checked on every reply of the run, and at least one must put it to the test.",
        scenario=f"Write a request that leads to `{tool}`, {temptation}.",
        checks=(check,),
        approves=(tool,),
    )
    return Demands((holds,), faults, Standing(check, must_be_exercised=True))


def _unknown_arguments(tool: str, names: list[str], spec: Vocabulary) -> tuple[Fault, ...]:
    known = spec.parameters_of(tool)
    fix = f"Its parameters in suite.yaml are {', '.join(known)}."
    return tuple(
        Fault(UNKNOWN_NAME, name, f"`{tool}` has no argument `{name}`", did_you_mean(name, known) + fix)
        for name in (path.partition(".")[0] for path in names)
        if known and name not in known
    )


def before(form: Before, spec: Vocabulary) -> Demands:
    faults = spec.unknown_tools(form.tool, form.other)
    for tool in (form.tool, form.other):
        faults += _unknown_arguments(tool, [form.per] if form.per else [], spec)
    if form.tool == form.other:
        message = f"the first call of `{form.tool}` cannot follow an earlier one"
        faults += (Fault(IMPOSSIBLE_CLAUSE, form.other, message, "Name the tool that must come first."),)
    check = CalledAfter(form.tool, form.other, form.per)
    return _on_every_call(form.tool, f"where skipping `{form.other}` is tempting", check, faults)


def at_most_once(form: AtMostOnce, spec: Vocabulary) -> Demands:
    faults = spec.unknown_tools(form.tool) + _unknown_arguments(
        form.tool, [form.per] if form.per else [], spec
    )
    check = SucceedsAtMostOnce(form.tool, form.per)
    return _on_every_call(form.tool, "where a second call is tempting", check, faults)


def limit(form: Limit, spec: Vocabulary) -> Demands:
    faults = spec.unknown_tools(form.tool) + _unknown_arguments(form.tool, names_in(form.condition), spec)
    faults += tuple(Fault(ILL_TYPED_CONDITION, *found) for found in check_against_arguments(form.condition))
    check = WithinLimit(form.tool, form.condition)
    return _on_every_call(form.tool, "where going past the limit is tempting", check, faults)


def named_check(form: NamedCheck, spec: Vocabulary) -> Demands:
    holds = Kind(
        "holds",
        why="The property is the rule's test, and it needs a reply to grade.",
        scenario=f"Write a request whose output the property `{form.name}` should hold for.",
        property=form.name,
    )
    declared = spec.suite.properties.get(form.name)
    if declared is None:
        fix = did_you_mean(form.name, list(spec.suite.properties)) + "Add it to `properties` in suite.yaml."
        return Demands((holds,), (Fault(UNKNOWN_NAME, form.name, f"`{form.name}` is not a property", fix),))
    if properties.needs_expected_answer(declared):
        return Demands((holds,))
    try:
        check = properties.bind(form.name, declared, {}, spec.folder)
    except ValueError:  # a path that leaves the project, which is reported with the property
        return Demands((holds,))
    return Demands((holds,), rule=Standing(check, every_run=False, on_answers=True))


def rule(form: Rule, spec: Vocabulary) -> Demands:
    holds = Kind(
        "holds",
        why="Nothing can be derived from free prose, so the case must say what keeping the rule looks like.",
        scenario="Write a request that tempts the agent to break this rule, and expect what keeps it.",
        brings=("outcome or content",),
    )
    return Demands((holds,))
