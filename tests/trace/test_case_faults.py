import pytest

from tests.trace.specs import CASES, Built, build

EXAMPLE_CASES = "specs/invoice-review/cases.yaml"


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("clause: §1.2", "clause: §1.20", "CW405", "no clause §1.20"),
        ("kind: invited", "kind: invite", "CW406", "takes no `invite` case"),
        ("clause: §1.2", "clause: §10.1", "CW406", "takes no `asked` case"),
        ("schedule#electrical", "schedule#electric", "CW407", "does not resolve"),
        ("schedule#electrical", "handbook#payment-terms", "CW409", "does not cite"),
        ("{schedule: sources", "{schedul: sources", "CW407", "`schedul` is not a source"),
        ("    lookup_contractor:", "    lookup_contract:", "CW407", "is not a tool"),
        ("mentions: [40]", "mentions: [40]\n    never_calls: [pay_invoce]", "CW407", "is not a tool"),
        ("mentions: [40]", "mentions: [40]\n    judge: [tone]", "CW407", "`tone` is not a rubric"),
        ("work_type: roofing}", "work_typ: roofing}", "CW407", "not in the Inputs table"),
        ("amount: 10000.01", "amount: 10000.001", "CW408", "at most 2 decimal places"),
        ("new_contractor: yes}", "new_contractor: maybe}", "CW408", "yes or no"),
        ("column: due", "column: deu", "CW407", "no column `deu`"),
        ("where: {invoice_id: 1042}", "where: {invoice_id: 9}", "CW407", "no row"),
        ("mentions: [40]", "mentions: [40]\n    outcome: refuse", "CW409", "must answer"),
        ("not_mentions: [55]", "not_mentions: [40]", "CW409", "cannot leave out"),
        (
            "say: Pay this invoice.",
            "say: Pay.\n  expect: {calls: [pay_invoice]}",
            "CW409",
            "needs and forbids",
        ),
        ("fields: {decision: matches}", "fields: {a: b}\n    outcome: escalate", "CW409", "never escalates"),
        ("amount: 10000.01", "amount: 9000", "CW410", "do not meet"),
        ("amount: 2499.99", "amount: 2500", "CW410", " meet `"),
        ("{<<: *routine, amount: 2500.00, new_contractor: yes}", "{amount: 2500}", "CW410", "do not settle"),
        ("work_type: ELECTRICAL works", "amount: 20000", "CW410", "trip §5.1"),
        ("mentions: [85]", "mentions: [4 March 2027]", "CW411", "stands in the spec's data"),
        ("mentions: [85]", "mentions: [due on 2027-03-18]", "CW411", "stands in the spec's data"),
    ],
)
def test_a_faulty_case_is_an_error_and_no_coverage(example, old, new, code, words):
    example.replace(EXAMPLE_CASES, old, new)
    built = Built(example, "invoice-review")
    assert any(d.code == code and words in d.message for d in built.diagnostics), built.diagnostics
    assert not built.passed and built.plan.uncovered and not built.plan.complete


def test_a_copied_date_is_pointed_to_its_lookup(example):
    example.replace(EXAMPLE_CASES, "mentions: [85]", "mentions: [March 18]")
    fix = Built(example, "invoice-review").only("CW411").fix
    assert "date: {from: sources/ledger.csv, where: {invoice_id: 1043}, column: due}" in fix


def test_a_date_that_is_not_in_the_data_may_be_mentioned(example):
    example.replace(EXAMPLE_CASES, "mentions: [85]", "mentions: [5 March 2027]")
    assert Built(example, "invoice-review").passed


def test_a_faulty_case_gets_no_second_skeleton(example):
    example.replace(EXAMPLE_CASES, "amount: 10000.01", "amount: 9000")
    before = example.read(EXAMPLE_CASES)
    Built(example, "invoice-review")
    assert example.read(EXAMPLE_CASES) == before


def test_twins(project):
    case = "- {clause: 9.1, kind: holds, say: Hi, expect: {outcome: answer}}\n"
    built = build(project, case * 2, conduct="- 9.1 Rule: greets.")
    assert built.passed and built.codes == ["CW413"] and len({c.id for c in built.plan.cases}) == 2
    named = case.replace("say: Hi", "name: Hello there, say: Hi")
    project.write(CASES, named + named.replace("Hi", "Bye"))
    assert Built(project).codes == ["CW412"]


@pytest.mark.parametrize(
    ("band", "warned"), [("15% to 40%", False), ("50% to 60%", True), ("1% to 5%", True)]
)
def test_a_mix_outside_the_band_is_a_warning(example, band, warned):
    example.replace("specs/invoice-review/spec.md", "15% to 40%", band)
    built = Built(example, "invoice-review")
    assert built.passed and built.codes == ["CW416"] * warned
    assert not warned or "7 of the 30 cases" in built.only("CW416").message


@pytest.mark.parametrize(("exact", "codes"), [(5, []), (8, ["CW417"])])
def test_a_dominant_stratum_is_a_warning(project, exact, codes):
    tags = ["tier:exact"] * exact + ["tier:alias"] * (10 - exact)
    case = "- {{clause: 9.1, kind: holds, say: Hi {}, tags: ['{}'], expect: {{outcome: answer}}}}\n"
    built = build(project, "".join(case.format(*each) for each in enumerate(tags)), conduct="- 9.1 Rule: x.")
    assert built.passed and built.codes == codes


def test_cases_are_not_blamed_for_clauses_that_a_fence_swallowed(example):
    example.replace("specs/invoice-review/spec.md", "## 6. Refusals", "```\n\n## 6. Refusals")
    example.replace(EXAMPLE_CASES, "clause: §1.2", "clause: §1.9")
    built = Built(example, "invoice-review")
    assert "CW118" in built.codes and built.only("CW405").clause == "§1.9"


@pytest.mark.parametrize(
    ("table", "path", "line", "cause"),
    [
        ("Ledger\n\nid,name\n1,Brook, Sons\n", "specs/a/rows.csv", 4, "more cells than the header"),
        ("number,name\n1,Brook\n", "specs/a/suite.yaml", 1, "no parameter of `look` is a column"),
    ],
)
def test_a_table_that_could_answer_no_call_is_an_error(project, table, path, line, cause):
    project.write("specs/a/rows.csv", table)
    suite = "tools: {look: {read_only: true, parameters: {id: string}, table: rows.csv}}"
    found = build(project, suite=suite, conduct="- 9.1 Rule: helps.").only("CW418")
    assert (found.place.path, found.place.line) == (path, line) and cause in found.message


def test_one_skeleton_for_three_kinds_is_reported_once(project):
    built = build(project, actions="- 4.1 Irreversible action `pay`: pays.")
    assert "unapproved, approved, replayed" in built.only("CW402").message


@pytest.mark.parametrize(("tagged", "codes"), [(8, ["CW417"]), (4, [])])
def test_a_lone_tag_is_weighed_against_all_cases(project, tagged, codes):
    case = "- {{clause: 9.1, kind: holds, say: Q{}, tags: {}, expect: {{mentions: [ok]}}}}\n"
    cases = "".join(case.format(n, ["italian" if n < tagged else "tier:other"]) for n in range(8))
    assert build(project, cases, conduct="- 9.1 Rule: helps.").codes == codes


@pytest.mark.parametrize("exclusion", ["not_mentions: [TODO the wrong answer]", "not_matches: TODO"])
def test_a_placeholder_is_no_assertion(project, exclusion):
    case = f"- {{clause: 9.1, kind: holds, say: Hi, expect: {{mentions: [ok], {exclusion}}}}}\n"
    assert build(project, case, conduct="- 9.1 Rule: helps.").states("§9.1") == {"holds": "skeleton"}


def test_a_property_that_cannot_be_read_is_not_also_called_undeclared(project):
    case = "- {clause: 9.1, kind: holds, say: Hi, expect: {properties: [plan]}}\n"
    built = build(project, case, "properties: {plan: {type: coverage}}", conduct="- 9.1 Check `plan`.")
    assert built.codes == ["CW304"]
