import pytest

from tests.trace.specs import CASES, Built, build, fill


def facts(built, number, kind):
    return sorted(
        " ".join(f"{k}={v}" for k, v in c.scenario.facts.items()) for c in built.cases(number, kind)
    )


@pytest.mark.parametrize(
    ("condition", "meets", "misses"),
    [
        (
            "amount > 10000 or (vip and amount >= 2500)",
            ["amount=10000.01 vip=no", "amount=2500.00 vip=yes"],
            ["amount=10000.00 vip=no", "amount=2499.99 vip=yes"],
        ),
        ("days >= 3 and days < 9", ["days=3", "days=8"], ["days=2", "days=9"]),
        ("not due <= 2028-02-28", ["due=2028-02-29"], ["due=2028-02-28"]),
        ("tier in (gold, silver)", ["tier=gold"], ["tier=regular"]),
        ('city == "St. John\'s: #1"', ["city=St. John's: #1"], ["city=something else"]),
        ("days > 100 and days != 101", ["days=102"], ["days=100", "days=101"]),
    ],
)
def test_skeletons_come_with_the_fewest_boundary_facts(project, condition, meets, misses):
    built = build(project, escalation=f"- 5.1 Escalate when `{condition}`.")
    assert (facts(built, "§5.1", "meets"), facts(built, "§5.1", "near-miss")) == (meets, misses)
    written = project.read(CASES)
    assert Built(project).codes == ["CW402"] and project.read(CASES) == written
    assert fill(project).passed


def test_a_case_far_from_the_boundary_does_not_show_it(project):
    cases = """\
        - {clause: 5.1, kind: meets, say: Hi, facts: {amount: 900}}
        - {clause: 5.1, kind: near-miss, say: Hi, given: {amount: 100}, expect: {mentions: [ok]}}
    """
    built = build(project, cases, escalation="- 5.1 Escalate when `amount > 100`.")
    assert built.states("§5.1") == {"meets": "skeleton", "near-miss": "filled"}
    assert facts(built, "§5.1", "meets") == ["amount=100.01", "amount=900"]


@pytest.mark.parametrize(
    ("condition", "word"),
    [
        ("days > 5 or days <= 5", "always"),
        ("days > 5 and days < 6", "never"),
        ("tier in (gold, silver, regular)", "always"),
        ("vip and not vip", "never"),
        ("due > 9999-12-31", "never"),
    ],
)
def test_a_constant_condition_is_an_error_with_no_skeleton(project, condition, word):
    built = build(project, escalation=f"- 5.1 Escalate when `{condition}`.")
    assert f"is {word} true" in built.only("CW208").message
    assert not built.passed and not built.plan.cases


def test_a_partly_dead_condition_is_reported_and_can_be_filled(project):
    build(project, escalation="- 5.1 Escalate when `days > 100 or days > 50`.")
    built = fill(project)
    assert built.passed and "`days > 100` never decides it by being true" in built.only("CW209").message


def test_near_misses_steer_clear_of_other_triggers(project):
    clauses = "- 5.1 Escalate when `days > 100 and vip`.\n- 5.2 Escalate when `days > 50 and not vip`."
    built = build(project, escalation=clauses)
    assert facts(built, "§5.1", "near-miss") == ["days=100 vip=yes"]
    assert facts(built, "§5.2", "near-miss") == ["days=50 vip=no", "days=51 vip=yes"]
    assert "§5.2 applies" in built.only("CW210").message
    assert fill(project).passed


def test_triggers_that_leave_no_near_miss_are_an_error(project):
    built = build(project, escalation="- 5.1 Escalate when `days > 5`.\n- 5.2 Escalate when `days <= 5`.")
    assert sum("no near-miss case" in d.message for d in built.diagnostics if d.code == "CW208") == 2


def test_a_denial_must_be_the_clauses_own(project):
    actions = "- 4.1 Allow `refund` only when `days <= 30`.\n- 4.2 Allow `refund` only when `vip`."
    cases = "- {clause: 4.1, kind: denied, say: Hi, facts: {days: 31, vip: no}, expect: {mentions: [late]}}\n"
    built = build(project, cases, actions=actions)
    assert built.states("§4.1")["denied"] == "skeleton"
    assert fill(project).passed
    project.replace(CASES, "days: 30", "days: 30\n    vip: no")
    assert "trip §4.2" in Built(project).only("CW410").message


def test_the_largest_condition_is_derived(project):
    condition = " or ".join(f"(days == {n} and amount > {n})" for n in range(16))
    build(project, escalation=f"- 5.1 Escalate when `{condition}`.")
    built = fill(project)
    assert built.passed and len(built.cases("§5.1", "meets")) == 16


def test_a_trigger_is_not_shown_by_a_case_that_another_would_escalate_anyway(project):
    clauses = "- 5.1 Escalate when `days > 100`.\n- 5.2 Escalate when `vip`."
    case = "- {clause: 5.1, kind: meets, say: Hi, facts: {days: 101, vip: yes}}\n"
    assert build(project, case, escalation=clauses).states("§5.1")["meets"] == "skeleton"
    assert fill(project).passed


@pytest.mark.parametrize(
    ("sections", "number", "kind", "state"),
    [
        (
            {"escalation": "- 5.1 Escalate when `vip`.\n- 5.2 Escalate when rude."},
            "§5.2",
            "meets",
            "skeleton",
        ),
        (
            {"escalation": "- 5.1 Escalate to Ann when `vip`.\n- 5.2 Escalate to Bob when rude."},
            "§5.2",
            "meets",
            "filled",
        ),
        (
            {"actions": "- 4.1 Allow `pay` only when `not vip`.\n- 4.2 Allow `pay` only when it is due."},
            "§4.2",
            "denied",
            "skeleton",
        ),
    ],
)
def test_a_clause_in_prose_is_not_shown_by_a_case_that_another_decides(
    project, sections, number, kind, state
):
    case = f"- {{clause: {number}, kind: {kind}, say: Hi, facts: {{vip: yes}}, expect: {{mentions: [ok]}}}}\n"
    assert build(project, case, **sections).states(number)[kind] == state
    assert ("which ends the same way" in project.read(CASES).replace("\n  #  ", "")) == (state != "filled")
    assert fill(project).passed


@pytest.mark.parametrize(
    "shape", ["days == {n}", "days >= {n}0 and days <= {n}9", "days == {n} or amount == {n}"]
)
def test_a_way_is_found_past_many_clauses_that_leave_no_gap(project, shape):
    build(
        project, escalation="".join(f"- 5.{n} Escalate when `{shape.format(n=n)}`.\n" for n in range(1, 121))
    )
    built = fill(project)
    assert built.passed and built.cases("§5.60", "near-miss")
