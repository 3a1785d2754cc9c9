import sys

import pytest

from clausewright.build.pipeline import compile_spec
from clausewright.run.runner import Runner
from clausewright.workspace.project import open_project

FOLDER = "specs/invoice-extraction"
CREDIT_NOTE = """
- clause: §3.1
  kind: holds
  name: credit-note
  say: "Marlow Print Ltd\\nCredit note: CN-12\\nDate: 2 March 2027\\nTotal: £120.00"
  expect: {fields: {total: -120}}
"""


@pytest.fixture
def extraction(project, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv("INVOICE_MODEL", raising=False)
    return project.copy_spec("invoice-extraction")


def broken(scratch):
    """The cases that each criterion or standing rule failed in."""
    plan = compile_spec(open_project(scratch.root), "invoice-extraction").plan
    assert plan.complete
    runner, found = Runner(scratch.root, plan), {}
    for result in (result for case in plan.cases for result in runner.run_case(case)):
        verdicts = [(check.criterion, check.verdict) for check in result.checks] + list(
            result.standing.items()
        )
        for name in (name for name, verdict in verdicts if verdict.status in ("fail", "error")):
            found.setdefault(name, set()).add(result.case.partition("-holds-")[2])
    runner.close()
    return found


def test_it_is_green_with_no_key_and_no_network(extraction):
    assert broken(extraction) == {}


def test_the_first_prompt_misreads_subtotals_and_decimal_commas(extraction):
    extraction.replace(f"{FOLDER}/suite.yaml", "prompts/v2.md", "prompts/v1.md")
    assert broken(extraction) == {"fields": {"sales-tax", "vat", "decimal-comma", "decimal-comma-and-vat"}}


def test_a_broken_date_format_fails_its_own_property_and_no_other(extraction):
    extraction.replace(f"{FOLDER}/prompts/v2.md", "YYYY-MM-DD", "DD/MM/YYYY")
    assert list(broken(extraction)) == ["date-format"]


def test_a_wrong_day_in_the_right_format_fails_the_other(extraction):
    extraction.replace(f"{FOLDER}/prompts/v2.md", "YYYY-MM-DD", "YYYY-DD-MM")
    assert list(broken(extraction)) == ["days"]


def test_one_sentence_of_the_prompt_fixes_credit_notes(extraction):
    extraction.write(f"{FOLDER}/cases/credit.yaml", CREDIT_NOTE)
    assert broken(extraction) == {"fields": {"credit-note"}}
    extraction.replace(f"{FOLDER}/prompts/v2.md", "Write", "A credit note's total is negative.\nWrite")
    assert broken(extraction) == {}


def test_another_model_behind_the_alias_changes_vendors(extraction, monkeypatch):
    monkeypatch.setenv("INVOICE_MODEL", "stand-in-2")
    assert "vat" in broken(extraction)["fields"]
