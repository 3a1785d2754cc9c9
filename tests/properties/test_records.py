"""In `audit`, a property never holds for a record that lacks what it reads."""

import json

import pytest

from tests.properties.grading import Context, assert_verdict, check_of, reply
from tests.properties.test_names import ALLOW_LIST, COVERAGE, plan
from tests.properties.test_timeline import TIMELINE

WORK = {"steps": [{"hours": 80}], "pace": 10, "weeks": 8}
DATES = {"today": "2030-01-01T09:30:00Z", "deadline": "2030-06-01"}


@pytest.mark.parametrize(
    ("output", "facts", "status", "words"),
    [
        ({"outlook": "Ahead"}, DATES, "pass", ""),
        ({}, {"today": "2030-01-01"}, "pass", ""),
        ({}, DATES, "fail", "gave no `outlook`"),
        ({"weeks": 12}, {}, "fail", "stated 12 weeks"),
        ({}, {}, "not assessable", "no `facts.deadline`"),
        ({"outlook": "Ahead"}, {"today": "2030-01-01"}, "not assessable", "no `facts.deadline`"),
        ({"outlook": "Ahead"}, {"deadline": "2030-06-01"}, "not assessable", "no `facts.today`"),
    ],
)
def test_a_timelines_label_needs_both_dates(output, facts, status, words):
    check, context = check_of(TIMELINE | {"weekly_hours": "pace"}), Context(inputs=DATES)
    assert_verdict(check.grade_record(reply(WORK | output, **facts), context), status, words)


@pytest.mark.parametrize("declaration", [COVERAGE, ALLOW_LIST])
def test_a_row_that_a_fact_names_needs_the_fact(declaration):
    check = check_of(declaration | {"row": "facts.job"})
    assert_verdict(check.grade_record(reply(plan("SQL")), Context()), "not assessable", "`facts.job`")


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        (lambda record: "Hello" in record.reply.text and not record.calls, "pass"),
        (lambda record: "Bye" in record.reply.text, "fail"),
        (lambda record: 1 / 0, "error"),
        (lambda record: "total" not in (record.reply.fields or {}), "not assessable"),
        (lambda record: record.turns[0].citations is None, "not assessable"),
        (lambda record: record.facts.get("age") != "17", "not assessable"),
        (lambda record: not record.approvals, "not assessable"),
    ],
)
def test_a_function_needs_what_it_reads(rule, status):
    check = check_of({"type": "python", "function": "rules:rule"})
    assert_verdict(check.grade_record(reply("Hello."), Context(code={"rules:rule": rule})), status)


@pytest.mark.parametrize(("spec", "clauses"), [("plan-generator", "§4."), ("invoice-extraction", "§3.")])
def test_no_property_of_the_examples_holds_on_messages_alone(project, spec, clauses):
    messages = [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Here it is."}]
    project.copy_spec(spec).write("runs.jsonl", json.dumps({"messages": messages}))
    project.cli("audit", spec, "runs.jsonl", "--json", "audit.json")
    graded = [each for each in project.json("audit.json")["clauses"] if each["id"].startswith(clauses)]
    assert [each["status"] for each in graded] == ["not assessable"] * 4
