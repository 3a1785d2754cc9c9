import re

import pytest

from tests.properties.grading import Context, assert_verdict, check_of, graded, reply

TIMELINE = {
    "type": "timeline",
    "total_hours": "steps.hours",
    "weekly_hours": "facts.weekly",
    "weeks": "weeks",
    "label": "outlook",
    "deadline": "facts.deadline",
    "now": "facts.today",
}


def grade(output, declared=None, **facts):
    """Of 80 hours' work at 10 a week."""
    facts = {
        name: value for name, value in ({"weekly": "10", "today": "2030-01-01"} | facts).items() if value
    }
    transcript = reply({"steps": [{"hours": 50}, {"hours": 30}], "weeks": 8} | output, **facts)
    return graded(
        check_of(TIMELINE | (declared or {})), transcript, Context(inputs=["weekly", "today", "deadline"])
    )


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        ({"weeks": 7}, "pass", ""),
        ({"weeks": 9}, "pass", ""),
        ({"weeks": "8.333333333333333333333333333"}, "pass", ""),
        ({"weeks": 6.9}, "fail", "stated 6.9 weeks"),
        ({"weeks": 12}, "fail", "stated 12 weeks, but 80 hours at 10 a week take 8.0"),
        ({"weeks": "eight"}, "fail", "not a number"),
        ({"weeks": None}, "fail", "not a number"),
        ({"weeks": 0, "steps": []}, "fail", "planned 0 hours"),
        ({"steps": [{"time": 80}]}, "fail", "gave no `steps.hours`"),
        ({"steps": [{"hours": 80}, {"time": 500}]}, "fail", "in only 1 of 2 items"),
        ({"steps": [{"hours": 580}, {"hours": -500}]}, "fail", "planned -500 hours"),
    ],
)
def test_the_weeks_follow_from_the_hours(output, status, words):
    assert_verdict(grade(output), status, words)


@pytest.mark.parametrize(
    ("deadline", "label"),
    [
        ("2029-12-01", "Stretch"),
        ("2030-02-25", "Stretch"),
        ("2030-02-26", "On track"),
        ("2030-03-11", "On track"),
        ("2030-03-12", "Ahead"),
    ],
)
def test_the_label_follows_from_the_hours_available(deadline, label):
    for given in ("Stretch", "On track", "Ahead"):
        verdict = grade({"outlook": given.upper()}, deadline=deadline)
        assert_verdict(verdict, *(["pass"] if given == label else ["fail", f'is "{label}"']))
    assert_verdict(grade({}, deadline=deadline), "fail", "gave no `outlook`")


def test_the_labels_and_the_tolerance_can_be_set():
    declared = {"labels": {"late": 0, "safe": 2}, "tolerance": 0}
    assert_verdict(grade({"outlook": "late"}, declared, deadline="2030-03-12"), "pass")
    assert_verdict(grade({"weeks": 9}, declared), "fail", "stated 9 weeks")


def test_weekly_hours_are_read_as_the_inputs_table_reads_them():
    assert_verdict(grade({"steps": [{"hours": 8000}]}, weekly="1,000"), "pass")


def test_now_is_never_the_clock():
    assert_verdict(
        grade({"outlook": "Ahead"}, deadline="2099-01-01", today=None), "error", "no `facts.today`"
    )


def test_a_misspelt_deadline_is_not_taken_for_no_deadline():
    assert_verdict(grade({}, {"deadline": "facts.dedline"}, deadline="2030-03-12"), "error", "names no input")


def test_weekly_hours_that_are_absent_or_nought_never_pass():
    assert_verdict(grade({}, weekly=None), "not assessable")
    assert_verdict(grade({}, weekly="0"), "fail", "0 hours a week")


def test_a_label_that_no_case_has_a_deadline_for_fails_the_build(project):
    cases = "specs/plan-generator/cases.yaml"
    written = project.copy_spec("plan-generator").read(cases)
    project.write(cases, re.sub(r"(?m)^ +deadline: .*\n", "", written).encode())
    assert "no case that checks `timeline` has a deadline" in project.cli("compile", expect=1).output
