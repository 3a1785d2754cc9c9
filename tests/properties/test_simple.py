"""Valid JSON, enum membership, a user's function, and faults in a declaration."""

import subprocess
import sys

import pytest

from clausewright.checks import OutcomeIs
from clausewright.checks.grading import grade_case
from tests.properties.grading import Context, assert_verdict, check_of, faults_of, graded, reply
from tests.properties.test_grounding import GROUNDING
from tests.properties.test_names import ALLOW_LIST, COVERAGE
from tests.properties.test_timeline import TIMELINE

FUNCTION = {"type": "python", "function": "rules:rule"}


@pytest.mark.parametrize(
    ("text", "status"),
    [(' {"a": [1]}\n', "pass"), ("[]", "pass"), ("{}", "pass")]
    + [(text, "fail") for text in ("", "12", "null", "{'a': 1}", '{"a": 1,}', '{"a": 1} Done!', "[" * 10**5)],
    ids=lambda value: value[:12],
)
def test_valid_json(text, status):
    assert_verdict(graded(check_of({"type": "valid-json"}), reply(text)), status)


@pytest.mark.parametrize(
    ("lines", "status", "words"),
    [
        ([{"unit": "EUR"}, {"unit": 1}], "pass", ""),
        ([{"unit": "EUR"}, {"unit": "eur"}], "fail", '"eur"'),
        ([{"unit": None}], "fail", "null"),
        ([{"unit": True}], "fail", "true"),
        ([{"currency": "EUR"}], "fail", "gave no `lines.unit`"),
        ([{"unit": "EUR"}, {"currency": "XXX"}], "fail", "`lines.unit` in only 1 of 2 items"),
        ([], "not exercised", "no value"),
    ],
)
def test_enum(lines, status, words):
    check = check_of({"type": "enum", "field": "lines.unit", "values": ["EUR", "1"]})
    assert_verdict(graded(check, reply({"lines": lines})), status, words)


@pytest.mark.parametrize(
    "declaration", [{"type": "enum", "field": "a", "values": ["x"]}, {"type": "allow-list", "fields": ["a"]}]
)
def test_empty_lists_fail_a_case_whatever_else_passes(declaration):
    status, checks = grade_case([OutcomeIs("answer"), check_of(declaration)], reply({"a": []}), Context())
    assert (status, [check.verdict.status for check in checks]) == ("fail", ["pass", "fail"])


def asserting(transcript):
    assert "Bye" in transcript.reply.text, "no farewell"
    return True


@pytest.mark.parametrize(
    ("rule", "status", "words"),
    [
        (lambda transcript: "Hello" in transcript.reply.text, "pass", ""),
        (lambda transcript: len(transcript.reply.text) < 50, "pass", ""),
        (lambda transcript: False, "fail", "did not satisfy `rules:rule`"),
        (lambda transcript: (False, "too curt"), "fail", "too curt"),
        (asserting, "fail", "no farewell"),
        (lambda transcript: None, "error", "returned None"),
        (lambda transcript: "too curt", "error", "not a bool"),
        (lambda transcript: 1, "error", "not a bool"),
        (lambda transcript: 1 / 0, "error", "ZeroDivisionError"),
    ],
)
def test_a_function_must_say_true(rule, status, words):
    assert_verdict(
        graded(check_of(FUNCTION), reply("Hello."), Context(code={"rules:rule": rule})), status, words
    )


def test_a_function_that_cannot_fail_lets_a_violation_survive():
    check, context = check_of(FUNCTION), Context(code={"rules:rule": lambda transcript: True})
    assert [check.grade(each, context).status for each in check.violations(reply("Hi."), context)] == ["pass"]


def test_a_function_gets_the_cases_parameters_and_its_own_copy():
    declared, transcript = FUNCTION | {"parameters": ["total"]}, reply({"total": "5"})
    context = Context(
        code={"rules:rule": lambda transcript, total: transcript.reply.fields.pop("total") == total}
    )
    assert check_of(declared, total="5").grade(transcript, context).status == "pass"
    assert check_of(declared, total="6").grade(transcript, context).status == "fail"
    with pytest.raises(ValueError, match="needs `total`"):
        check_of(declared)


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        (GROUNDING | {"gate": 65}, "`gate` is 65"),
        (GROUNDING | {"tier": "a..b"}, "not a field path"),
        (GROUNDING | {"match": "facts.role"}, "must lead into the output"),
        (GROUNDING | {"tier_names": {"fuzzy": "f"}}, "`fuzzy`"),
        (GROUNDING | {"tier_names": {"alias": "exact"}}, "same name"),
        (COVERAGE | {"share": 80}, "`share` is 80"),
        (COVERAGE | {"share": 0}, "`share` is 0"),
        (COVERAGE | {"fields": []}, "`fields` is empty"),
        (COVERAGE | {"min_weight": None}, "go together"),
        (COVERAGE | {"weight": "role"}, "line 2 has `Analyst` as its `role`"),
        (COVERAGE | {"column": "skill"}, "no column `skill`"),
        (COVERAGE | {"table": "gone.csv"}, "no table gone.csv"),
        (COVERAGE | {"table": "../../skills.csv"}, "outside the project"),
        (ALLOW_LIST | {"column": None}, "`table` needs `column`"),
        (ALLOW_LIST | {"variants": {"Java": ["JS"], "JavaScript": ["js"]}}, "stands for both"),
        (TIMELINE | {"now": None}, "go together"),
        (TIMELINE | {"deadline": "deadline"}, "must name a fact"),
        (TIMELINE | {"tolerance": -1}, "`tolerance`"),
        (TIMELINE | {"labels": {"fine": 1}}, "must start at 0"),
        ({"type": "enum", "field": "a", "values": []}, "`values` is empty"),
        ({"type": "schema", "schema": "gone.json"}, "no schema file"),
        (FUNCTION | {"function": "rules.py"}, "module:function"),
    ],
)
def test_faults_in_a_declaration(declaration, words):
    assert words in faults_of(declaration)[0]


@pytest.mark.parametrize("declaration", [GROUNDING, COVERAGE, ALLOW_LIST, TIMELINE, FUNCTION])
def test_a_sound_declaration_has_no_fault(declaration):
    assert faults_of(declaration) == []


def test_a_blank_cell_of_a_table_is_a_fault():
    merged = {"spec/skills.csv": "role,name,weight\nAnalyst,SQL,1\n,Python,1\n"}
    assert "skills.csv: line 3 has no `role`" in faults_of(COVERAGE, merged)[0]


def test_importing_the_properties_loads_no_validator():
    code = "import sys, clausewright.checks.properties.schema_versions; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"jsonschema", "pydantic", "referencing"}.isdisjoint(loaded.split())
