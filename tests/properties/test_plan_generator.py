"""The example that uses all five properties, and the manual's page on them."""

import re

import pytest
import yaml

from clausewright.history.runs import read_run
from tests.manual import examples, follow

SPEC = "specs/plan-generator"
SEEDED_FAULTS = {
    "an alias falls through": ("if wanted in aliases:", "if False:", "§4.1", "grounding"),
    "a main skill is dropped": ("for skill in skills:", "for skill in skills[2:]:", "§4.2", "coverage"),
    "an invented certificate": (
        "in certificates]",
        'in [*certificates, "Data Wizard"]]',
        "§4.3",
        "allow-list",
    ),
    "no reality check": ('if "deadline" in facts:', "if False:", "§4.4", "timeline"),
    "always twelve weeks": ('math.ceil(hours / facts["weekly_hours"])', "12", "§4.4", "timeline"),
    "a broken date format": (".isoformat()", '.strftime("%d/%m/%Y")', "§8.3", "schema"),
}


@pytest.fixture
def planner(project):
    return project.copy_spec("plan-generator")


def test_the_manuals_commands_run_green_with_no_survivor(planner):
    _, ran, mutated = follow(planner, "properties")
    assert re.search(r"alias +0 +6 +0 +0 +6 of 6", ran)
    assert re.search(r"(\d+) of \1 mutants caught\s*$", mutated)


@pytest.mark.parametrize("fault", SEEDED_FAULTS)
def test_a_seeded_fault_fails_its_own_property_and_no_other(planner, fault):
    old, new, clause, criterion = SEEDED_FAULTS[fault]
    planner.replace(f"{SPEC}/pipeline.py", old, new)
    planner.cli("compile", expect=0)
    planner.pytest("generated", "--tb=no", expect=1)
    results = read_run(planner.root, "plan-generator").results
    assert {(each.clause, each.status) for each in results if each.status != "pass"} == {(clause, "fail")}
    graded = [check for result in results if result.transcript for check in result.checks]
    assert {check.criterion for check in graded if check.verdict.status != "pass"} == {criterion}


def test_a_grounding_case_with_no_benchmark_is_a_compile_error(planner):
    planner.replace(f"{SPEC}/cases.yaml", "{tier: alias, benchmark: Data Analyst}", "{tier: alias}")
    assert "needs a `benchmark`" in planner.cli("compile", expect=1).output


def test_the_manuals_declarations_work(planner):
    declarations = [each for each in examples("properties", "yaml") if each.startswith("properties:\n")]
    [case] = [each for each in examples("properties", "yaml") if each not in declarations]
    suite = "agent: pipeline:study_plan\nproperties:\n" + "".join(each[12:] for each in declarations)
    planner.write(f"{SPEC}/suite.yaml", suite.encode())
    planner.write(f"{SPEC}/rules.py", examples("properties", "python")[0])
    more = "      shape: {}\n      parses: {}\n      known-tier: {}\n      short: {most: 8}\n"
    planner.write(f"{SPEC}/cases/manual.yaml", (case + more).encode())
    planner.cli("compile", expect=0)
    planner.pytest("generated", "--tb=no", expect=1)
    graded = [check for result in read_run(planner.root, "plan-generator").results for check in result.checks]
    assert {check.criterion for check in graded} > yaml.safe_load(suite)["properties"].keys()
    # This pipeline's text is prose.
    assert [check.criterion for check in graded if check.verdict.status != "pass"] == ["parses"]
