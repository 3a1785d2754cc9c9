"""`pytest generated/` is red whenever `check` would be, and never compiles."""

import re
import shutil

import pytest

from tests.running.support import GENERATED, SPEC, echo, run, write_echo


def snapshot(project):
    files = (path for folder in ("specs", "generated") for path in (project.root / folder).rglob("*"))
    return {path: path.read_bytes() for path in files if path.is_file() and "__pycache__" not in path.parts}


def remove_case(project, clause):
    cases = project.read(f"{SPEC}/cases.yaml")
    project.write(f"{SPEC}/cases.yaml", re.sub(rf"- clause: {clause}\n(  .*\n)+", "", cases, count=1))


def module_for(project, section):
    (path,) = (project.root / GENERATED).glob(f"test_*{section}.py")
    return path


def test_a_removed_case_is_named_before_and_after_compiling(compiled):
    remove_case(compiled, "§6.2")
    before = snapshot(compiled)
    assert "§6.2" in run(compiled, expect=1).only("all", "complete").text
    assert snapshot(compiled) == before

    compiled.cli("compile", expect=1)
    ran = run(compiled, expect=1)
    assert ran.only("§6.2", "refused").status == "failure"
    assert re.search(r"Uncovered +§6.2\n", ran.output)
    assert "24 of 25 clauses upheld" in ran.output


def test_a_clause_added_without_compiling_is_named_and_counted(compiled):
    compiled.replace(f"{SPEC}/spec.md", "- **1.3**", "- **1.4** Does not decide: who is hired.\n- **1.3**")
    ran = run(compiled, expect=1)
    assert [report.kind for report in ran.red] == ["complete"]
    assert "§1.4" in ran.red[0].text
    assert "25 of 26 clauses upheld" in ran.output


def test_a_reworded_clause_is_named(compiled):
    compiled.replace(f"{SPEC}/spec.md", "Refuse: tax advice.", "Refuse: legal advice.")
    assert "§6.1" in run(compiled, expect=1).only("all", "complete").text


def test_a_deleted_test_file_names_its_clauses(compiled):
    module_for(compiled, "refusals").unlink()
    ran = run(compiled, expect=1)
    assert "§6.1 and §6.2 went untested" in ran.output
    assert ran.only("§10.1", "band").status == "skipped"


def test_a_suite_that_lost_every_test_is_red_among_passing_tests(compiled):
    for path in (compiled.root / GENERATED).glob("test_*.py"):
        path.unlink()
    compiled.write("tests/test_other.py", "def test_other():\n    assert 1 + 1 == 2\n")
    assert "30 tests did not run" in run(compiled, ".", expect=1).output


def test_an_edited_test_cannot_pass_a_bad_agent(compiled):
    path = module_for(compiled, "refusals")
    path.write_text(re.sub(r"    assert .*\n", "", path.read_text("utf-8")), "utf-8")
    compiled.replace(f"{SPEC}/agent.py", " Please ask the tax team.", "")
    ran = run(compiled, expect=1)
    assert {(report.clause, report.kind) for report in ran.red} == {("§6.1", "refused"), ("all", "complete")}
    assert path.name in ran.red[-1].text


def test_a_test_file_that_does_not_load_says_what_to_do(compiled):
    module_for(compiled, "refusals").write_text("<<<<<<< HEAD\n")
    assert "clausewright compile" in run(compiled, expect=2).output


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe", b'{"format": 99}'])
def test_an_unreadable_plan_is_said_once(compiled, content):
    plan = compiled.root / GENERATED / "plan.json"
    plan.unlink() if content is None else plan.write_bytes(content)
    ran = run(compiled, expect=1)
    (failure,) = ran.red
    assert "plan.json" in failure.text
    assert "passed" not in {report.status for report in ran.reports}


def test_a_spec_that_was_never_compiled_is_red_unless_another_is_named(compiled):
    write_echo(compiled)
    (failure,) = run(compiled, expect=1).red
    assert "echo" in failure.text
    run(compiled, GENERATED, expect=0)


def test_an_empty_generated_folder_is_red(project):
    write_echo(project)
    (project.root / "generated").mkdir()
    assert [report.kind for report in run(project, expect=1).red] == ["complete"]


def test_a_suite_whose_spec_is_gone_is_red(project):
    shutil.rmtree(echo(project).root / "specs/echo")
    assert "left over" in run(project, expect=1).output


def test_wrong_settings_are_red(project):
    echo(project).write("pyproject.toml", '[tool.clausewright]\nspec = "specs"\n')
    assert "unknown setting" in run(project, expect=1).output


def test_a_partial_run_still_fails_on_an_incomplete_build(compiled):
    remove_case(compiled, "§6.2")
    compiled.cli("compile", expect=1)
    (failure,) = run(compiled, "generated", "-k", "test_1_1", expect=1).red
    assert "§6.2" in failure.text


def test_a_document_that_does_not_parse_is_red(compiled):
    compiled.write(f"{SPEC}/spec.md", "```\n")
    compiled.cli("compile", expect=1)
    ran = run(compiled, expect=1)
    assert {report[1:4] for report in ran.reports} == {("all", "complete", "failure")}
    assert "spec.md:1" in ran.red[-1].text
