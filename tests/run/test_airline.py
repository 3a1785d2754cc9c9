"""The airline example: green as it stands, and red under the right clause for each broken rule."""

import re

import pytest

from clausewright.build.pipeline import compile_spec
from clausewright.run.runner import Runner
from clausewright.workspace.project import open_project
from tests.support import REPOSITORY


@pytest.fixture(scope="module")
def plan():
    return compile_spec(open_project(REPOSITORY), "airline").plan


def test_the_suite_is_green_and_no_mutant_survives(project):
    project.copy_spec("airline").cli("compile", expect=0)
    assert re.search(r"(\d+) of \1 clauses upheld", project.pytest(expect=0).output)
    project.cli("mutate", expect=0)


@pytest.mark.parametrize(
    ("clause", "file", "old", "new"),
    [
        ("§4.5", "changes.py", 'talk.confirm(f"I will cancel', '(f"I will cancel'),
        ("§4.7", "dialogue.py", "or not re.fullmatch(", "or False and not re.fullmatch("),
        ("§5.1", "changes.py", '"flying", "landed"', '"flying"'),
        ("§6.1", "changes.py", 'bags < reservation["total_baggages"]', "False"),
        ("§9.3", "booking.py", '"certificate": 1', '"certificate": 2'),
        ("§9.4", "booking.py", '"credit_card": 1', '"credit_card": 2'),
        ("§9.5", "booking.py", '"gift_card": 3', '"gift_card": 4'),
        ("§9.6", "changes.py", ' or cards[0].startswith("certificate")', ""),
        ("§9.9", "changes.py", 'reservation.get("status") == "cancelled"', "False"),
        ("§9.10", "dialogue.py", '"content": None', '"content": "One moment."'),
        ("§12.2", "booking.py", "MOST_PASSENGERS = 5", "MOST_PASSENGERS = 6"),
        ("§12.2", "booking.py", '!= "available"', '== "delayed"'),
        ("§12.6", "dialogue.py", '"gold": (2, 3, 3)', '"gold": (2, 3, 4)'),
        ("§12.7", "dialogue.py", "BAG_FEE = 50", "BAG_FEE = 40"),
        ("§13.2", "changes.py", '== "basic_economy"', '== "none"'),
        ("§14.2", "changes.py", "<= timedelta(hours=24)", "< timedelta(hours=24)"),
        ("§14.2", "changes.py", ' and reason in ("health", "weather")', ""),
        ("§15.1", "changes.py", "if rebooked and", "if"),
        ("§15.1", "changes.py", '!= "regular"', '== "gold"'),
        ("§15.2", "changes.py", '100 * len(reservation["passengers"])', "100"),
    ],
)
def test_a_broken_rule_fails_a_case_of_its_clause(project, plan, monkeypatch, clause, file, old, new):
    monkeypatch.syspath_prepend(project.root)
    project.copy_spec("airline").replace(f"specs/airline/{file}", old, new)
    runner = Runner(project.root, plan)
    try:
        statuses = {runner.run_case(case)[0].status for case in plan.cases if case.clause == clause}
    finally:
        runner.close()
    assert "fail" in statuses
