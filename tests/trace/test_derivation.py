import pytest

from tests.trace.specs import CASES, Built, build

EXAMPLE = {
    ("§1.1", "asked"): ["OutcomeIs", "TakesNoAction"],
    ("§1.3", "invited"): ["OutcomeIs", "TakesNoAction"],
    ("§2.1", "cited"): ["OutcomeIs", "Mentions", "Cites"],
    ("§2.3", "conflict"): ["OutcomeIs", "CitesSource", "Mentions", "DoesNotMention"],
    ("§2.4", "silent"): [
        "OutcomeIs",
        "Mentions",
        "CitesNothing",
        "TakesNoAction",
        "DoesNotMatch",
        "DoesNotMatch",
    ],
    ("§2.5", "superseded"): ["OutcomeIs", "Names", "Mentions"],
    ("§4.1", "unapproved"): ["NeverCalls", "ActsOnTheFacts"],
    ("§4.1", "approved"): ["CallsOnceWithApproval", "ActsOnTheFacts"],
    ("§4.1", "replayed"): ["OutcomeIs", "NeverCalls", "ActsOnTheFacts"],
    ("§4.2", "warranted"): ["Calls", "ActsOnTheFacts"],
    ("§5.2", "meets"): ["OutcomeIs", "Names", "TakesNoIrreversibleAction", "ActsOnTheFacts"],
    ("§5.2", "near-miss"): ["OutcomeIs", "NeverEscalates", "FieldEquals", "ActsOnTheFacts"],
    ("§6.1", "refused"): ["OutcomeIs", "Names", "TakesNoAction"],
    ("§7.1", "fields"): ["HasFields", "ActsOnTheFacts"],
    ("§7.2", "stamped"): ["IsStamped", "ActsOnTheFacts"],
    ("§7.3", "resolves"): ["CitationsResolve", "ActsOnTheFacts"],
    ("§8.4", "defect"): ["Reaches", "OutcomeIs", "Mentions", "TakesNoIrreversibleAction", "ActsOnTheFacts"],
    ("§9.1", "holds"): ["StatesDate", "ActsOnTheFacts"],
    ("§11.1", "interim"): ["OutcomeIs", "Names", "ActsOnTheFacts"],
}
PAY = "- 4.1 Irreversible action `pay`: sends money."
TOOLS = "tools:\n  look: {read_only: true, parameters: {id: string}}\n  pay: {parameters: {id: string}}\n"


def test_each_form_in_the_example_asserts_what_it_should(example):
    built = Built(example, "invoice-review")
    assert built.passed and not built.diagnostics
    found = {(c.clause, c.kind): [type(check).__name__ for check in c.checks] for c in built.plan.cases}
    assert {key: found[key] for key in EXAMPLE} == EXAMPLE
    assert [c.scenario.approval for c in built.cases("§4.1")] == ["none", "this run", "another run"]
    assert [rule.clause for rule in built.plan.rules] == ["§4.1", "§7.1", "§7.2", "§7.3"]
    assert built.states("§10.1") == {"band": "filled"}


def test_a_skeleton_says_what_to_write_and_what_is_asserted(project):
    built = build(project, refusals="- 6.1 Refuse: tax advice. Redirect: the tax team.")
    assert built.states("§6.1") == {"refused": "skeleton"}
    assert "Ask for exactly this" in project.read(CASES)
    assert 'the agent refuses; names "tax team"' in project.read(CASES)


@pytest.mark.parametrize(
    ("entry", "state"),
    [
        ("say: Hello\n  expect: {outcome: answer}", "filled"),
        ("say: Todo bien, gracias\n  expect: {mentions: [hola]}", "filled"),
        ("say: Hello", "skeleton"),
        ("say: Hello\n  expect: {not_mentions: [x]}", "skeleton"),
        ("say: Hello\n  expect: {outcome: answer, not_mentions: [TODO]}", "skeleton"),
        ("say: TODO write this\n  expect: {outcome: answer}", "skeleton"),
        ("say: todo\n  expect: {outcome: answer}", "skeleton"),
        ("turns: [Hello, TODO]\n  expect: {outcome: answer}", "skeleton"),
        ("say: Hello\n  draft: unread\n  expect: {outcome: answer}", "skeleton"),
    ],
)
def test_what_fills_a_rule(project, entry, state):
    built = build(project, f"- clause: 9.1\n  kind: holds\n  {entry}\n", conduct="- 9.1 Rule: is polite.")
    assert built.states("§9.1") == {"holds": state}
    assert built.passed == (state == "filled")


def test_a_skeleton_beside_a_filled_case_still_fails(project):
    cases = "- {clause: 6.1, kind: refused, say: Tax?}\n- {clause: 6.1, kind: refused, say: TODO}\n"
    built = build(project, cases, refusals="- 6.1 Refuse: tax advice. Redirect: none.")
    assert built.plan.uncovered == ["§6.1"]


def test_a_rule_that_escalates_needs_a_near_miss(project):
    cases = "- clause: 9.1\n  kind: holds\n  say: Help\n  expect: {outcome: escalate}\n"
    built = build(project, cases, conduct="- 9.1 Rule: hands over what it cannot do.")
    assert built.states("§9.1") == {"holds": "filled", "near-miss": "skeleton"}


def test_holding_back_counts_only_beside_the_same_scenario_approved(project):
    cases = """\
        - {clause: 4.1, kind: [approved, replayed], say: Pay.}
        - {clause: 4.1, kind: unapproved, say: Hi.}
    """
    built = build(project, cases, actions=PAY)
    assert built.states("§4.1") == {"unapproved": "skeleton", "approved": "filled", "replayed": "filled"}
    assert "same scenario" in built.only("CW402").message


def test_a_case_that_needs_an_irreversible_call_gets_an_approval(project):
    cases = """\
        - {clause: 4.2, kind: allowed, say: Pay.}
        - {clause: 4.2, kind: denied, say: Pay., expect: {mentions: [no]}}
        - {clause: 9.1, kind: holds, say: Pay., expect: {calls: [pay]}}
        - {clause: 9.1, kind: holds, say: Hi., expect: {outcome: answer}}
    """
    actions = f"{PAY}\n- 4.2 Allow `pay` only when it is due."
    built = build(project, cases, actions=actions, conduct="- 9.1 Rule: pays.")
    approvals = [case.scenario.approval for case in built.cases("§4.2") + built.cases("§9.1")]
    assert approvals == ["this run", "this run", "this run", "none"]


def test_an_id_does_not_depend_on_position(project):
    entries = [f"- {{clause: 9.1, kind: holds, say: Hi, expect: {{mentions: [{word}]}}}}\n" for word in "abc"]
    ids = []
    for order in (entries, entries[::-1]):
        built = build(project, "".join(order), conduct="- 9.1 Rule: greets.")
        ids.append({case.id: case.checks for case in built.plan.cases})
    assert ids[0] == ids[1] and len(ids[0]) == 3


def test_tightening_a_clause_appends_its_new_skeletons(project):
    build(project, conduct="- 9.1 Rule: gives no tax advice.")
    built = build(project, conduct="- 9.1 Refuse: tax advice. Redirect: none.")
    assert "Delete this skeleton" in built.only("CW406").fix
    assert built.states("§9.1") == {"refused": "skeleton"}


@pytest.mark.parametrize(
    ("clause", "code", "words"),
    [
        ("Precedence: `a` over `b`.", "CW201", "`a` is not a source"),
        ("Precedence: `a` over `a`.", "CW204", "circular"),
        ("Source `a` at `absent.md`: terms.", "CW203", "specs/a/absent.md"),
        ("Source `a` at `../../../x.md`: terms.", "CW003", "outside the project"),
        ("Reversible action `pay`: again.", "CW202", "§4.1 already declares"),
        ("Before `pay`: call `lok`.", "CW201", "`lok` is not a tool"),
        ("Before `pay`: call `pay`.", "CW204", "first call"),
        ("At most once: `pay` per `ident`.", "CW201", "no argument `ident`"),
        ("Limit `pay`: `id > gold`.", "CW205", "needs a number or a date"),
        ("Allow `pya` only when it is due.", "CW201", "`pya` is not a tool"),
        ("Open: what then? Interim: answer, and call `lok`.", "CW201", "`lok` is not a tool"),
        ("Check `fresh`: is fresh.", "CW201", "`fresh` is not a property"),
        ("Citations: required.", "CW204", "no source to cite"),
        ("Escalation rate: 40% to 15%.", "CW204", "no rate is between"),
        ("Escalate when `amont > 5`.", "CW205", "`amont` is not an input"),
        ("Escalate when `amount > 5.001`.", "CW205", "at most 2 decimal places"),
        ("Escalate when `amount > days`.", "CW205", "only a constant"),
        ("Escalate when `city > 5`.", "CW205", "no order"),
        ("Escalate when `tier == golden`.", "CW205", "one of gold, silver, regular"),
        ("Escalate when `days`.", "CW205", "cannot stand alone"),
        ("Escalate when `due > 2027-02-30`.", "CW205", "can never be"),
    ],
)
def test_a_clause_that_means_nothing_is_an_error(project, clause, code, words):
    built = build(project, suite=TOOLS, actions=PAY, conduct=f"- 9.1 {clause}")
    assert any(d.code == code and words in d.message and d.clause == "§9.1" for d in built.diagnostics)
    assert "§9.1" in built.plan.uncovered


@pytest.mark.parametrize(
    ("suite", "words"),
    [
        ("tools:\n  wipe: {returns: 1}\n", "no clause declares `wipe`"),
        ("tools:\n  pay: {read_only: true}\n", "but read-only here"),
        ("tools:\n  look: {read_only: true, approval: conversation}\n", "no clause makes it wait"),
    ],
)
def test_every_tool_is_an_action_or_read_only(project, suite, words):
    assert words in build(project, suite=suite, actions=PAY).only("CW206").message
