"""Coverage and the allow-list."""

import pytest
from msgspec.structs import replace

from tests.properties.grading import SKILLS, Context, assert_verdict, check_of, graded, reply

REFERENCE = {
    "fields": ["steps.skill", "extras"],
    "table": "skills.csv",
    "key": "role",
    "row": "role",
    "column": "name",
    "variants": {"AWS Solutions Architect – Associate": ["AWS SA-A"], "Kubernetes": ["k8s"]},
}
COVERAGE = REFERENCE | {"type": "coverage", "weight": "weight", "min_weight": 0.7, "share": 0.75}
ALLOW_LIST = REFERENCE | {"type": "allow-list", "generic": ["Portfolio project"]}


def plan(*skills, **more):
    return {"role": "Analyst", "steps": [{"skill": skill} for skill in skills], "extras": []} | more


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        (plan("SQL", "C++", "Data modelling"), "pass", "3 of 4"),
        (plan("sql", " data-Modelling ", extras=["aws sa-a"]), "pass", "3 of 4"),
        (plan("ＳＱＬ", "c++", "AWS Solutions Architect - Associate"), "pass", "3 of 4"),
        (plan("`SQL`™", "C++®", "Data model\u00adling"), "pass", "3 of 4"),
        (plan("SQL-", "C++", "Data modelling"), "fail", 'left out "SQL"'),
        (plan("SQL", "C", "C#", "Data modelling"), "fail", 'left out "C++"'),
        (plan("SQL", "SQL", "sql", "Storytelling"), "fail", "1 of 4"),
        (plan("SQL", "C++", summary="Also Data modelling"), "fail", "2 of 4"),
        (plan("SQL", "C++", "Read about Data modelling"), "fail", "2 of 4"),
        (plan(), "fail", "0 of 4"),
        (plan("SQL", role="Pilot"), "fail", "no `role` of spec/skills.csv"),
        (plan("SQL", role=None), "not assessable", "no reference row"),
        (plan("Filing", role="Intern"), "error", "no `weight` of 0.7 or more"),
    ],
)
def test_coverage_counts_high_weight_names_in_fields(output, status, words):
    assert_verdict(graded(check_of(COVERAGE), reply(output)), status, words)


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        (plan("SQL", "Storytelling", "portfolio PROJECT", extras=["AWS SA-A"]), "pass", ""),
        (plan("Terraform", "Welding", "Kubernetes"), "pass", ""),
        (plan("Brazing", "Soldering"), "pass", ""),
        (plan("Kubernetes ten years"), "fail", "invented"),
        (plan("Portfolio project", role=None), "pass", ""),
        (plan("SQL", role=None), "fail", 'invented "SQL"'),
        (plan("SQL", extras=["Certified Data Wizard"]), "fail", 'invented "Certified Data Wizard":'),
        (plan("Figma"), "fail", 'invented "Figma"'),
        (plan("Terra"), "fail", 'invented "Terra"'),
        (plan("C"), "fail", 'invented "C"'),
        (plan("SQL", "???"), "fail", 'invented "???"'),
        (plan("SQL", extras=[{"name": "Wizard"}]), "fail", "not a name"),
        (plan(), "not exercised", "no name"),
    ],
)
def test_the_allow_list_admits_the_row_the_input_and_generic_terms(output, status, words):
    transcript = reply(output, "I know Terraform, and k8s.", cv="Ten years of welding|brazing|`soldering`.")
    assert_verdict(graded(check_of(ALLOW_LIST), transcript), status, words)


@pytest.mark.parametrize(
    ("said", "name", "status"),
    [
        ("我学过数据分析和Python。", "数据分析", "pass"),
        ("我学过数据分析和Python。", "Python", "pass"),
        ("AWS認定を持っています", "AWS 認定", "pass"),
        ("파이썬을 배웠어요", "파이썬", "pass"),
        ("ฉันเรียนการตลาดมาแล้ว", "การตลาด", "pass"),
        ("我学过数据分析和Python。", "数据挖掘", "fail"),
        ("我会JavaScript和C++。", "Java", "fail"),
        ("我会JavaScript和C++。", "C", "fail"),
        ("ฉันทำงานไม้", "งานไม", "fail"),
    ],
)
def test_a_name_is_found_in_an_input_that_has_no_spaces(said, name, status):
    assert_verdict(graded(check_of(ALLOW_LIST), reply(plan(name), said)), status)


@pytest.mark.parametrize(("role", "status"), [("user", "pass"), ("assistant", "fail")])
def test_only_the_users_earlier_words_vouch_for_a_name(role, status):
    transcript = replace(reply(plan("Rust")), messages=({"role": role, "content": "Rust, perhaps."},))
    assert check_of(ALLOW_LIST).grade(transcript, Context()).status == status


@pytest.mark.parametrize("declaration", [COVERAGE, ALLOW_LIST])
class TestBoth:
    def test_a_path_that_finds_nothing_fails(self, declaration):
        check = check_of(declaration | {"fields": ["steps.skill", "steps.certificate"]})
        verdict = graded(check, reply(plan("SQL", "C++", "Data modelling")))
        assert_verdict(verdict, "fail", "gave no `steps.certificate`")

    def test_prose_fails(self, declaration):
        assert_verdict(graded(check_of(declaration), reply("SQL, C++")), "fail", "does not parse")

    def test_the_row_may_come_from_the_case_or_a_fact(self, declaration):
        transcript = reply(plan("Figma"), job="designer")
        assert_verdict(graded(check_of(declaration, row="Designer"), transcript), "pass")
        assert_verdict(graded(check_of(declaration | {"row": "facts.job"}), transcript), "pass")
        assert_verdict(graded(check_of(declaration, row="Pilot"), transcript), "error", "has no row")
        assert_verdict(
            graded(check_of(declaration | {"row": "facts.jb"}), transcript), "not assessable", "jb"
        )
        with pytest.raises(ValueError, match="needs `row`"):
            check_of(declaration | {"row": None})

    def test_a_table_may_be_as_a_spreadsheet_saves_it(self, declaration):
        saved = SKILLS.replace("role,name,weight", "Role,Name,Weight").replace(",", "; ")
        saved = f"Skills by role\n\n{saved.replace('.', ',')};;\n"
        transcript = reply(plan("SQL", "C++", "Data modelling"))
        assert_verdict(graded(check_of(declaration), transcript, Context({"spec/skills.csv": saved})), "pass")


@pytest.mark.parametrize("path", ["steps.skill", "steps[].skill", "steps[*].skill", "$.steps[0].skill"])
def test_spellings_of_a_path(path):
    check = check_of({"type": "allow-list", "fields": [path], "table": "skills.csv", "column": "name"})
    assert_verdict(graded(check, reply(plan("Figma"))), "pass")
    assert_verdict(graded(check, reply(plan("Wizardry"))), "fail", "Wizardry")
