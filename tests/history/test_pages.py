"""The commands, examples and workflows of the docs, read from their pages."""

import re
import shutil

import pytest
import yaml

from tests.history.desk import CASES, SPEC, SUITE, append, commit, new_version, recompile, sql
from tests.manual import examples, follow, page
from tests.support import REPOSITORY

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the pages' commands need a POSIX shell")
# Stands in for GitHub's client: it lists the ids in FOUND, and writes down every other call.
GH = """\
#!/bin/sh
case "$*" in
  *--jq*) printf '%s' "$FOUND" ;;
  *) echo "$4 $5" >> posted; for last; do :; done; cat "${last#body=@}" >> posted ;;
esac
"""


def test_the_walkthrough(project):
    follow(project, "walkthrough", CLAUSEWRIGHT=str(REPOSITORY))
    assert project.json("specs/invoice-extraction/baselines/v4.json")["number"] == 2


def test_the_history_page(desk):
    desk.pytest(expect=0)
    new_version(desk, faults="no-sunday")
    desk.pytest(expect=1)
    follow(desk, "history")
    tables = re.findall(r"(?m)^\| `(\w+)` \|[^|]*\| (`.*`) \|$", page("history"))
    assert len(tables) == 5
    for table, columns in tables:
        assert [row[0] for row in sql(desk, f"DESCRIBE {table}")] == re.findall(r"`(\w+)`", columns)


def test_the_gate_page(desk):
    desk.git("init", "-qb", "main")
    follow(desk, "gate")
    case, retired = examples("gate", "yaml")[:2]
    desk.replace(CASES, case.partition("  expect")[0] + "  expect: {mentions: [nine, five]}\n", case)
    desk.replace(SPEC, "to 40%", "to 60%")
    append(desk, SUITE, retired)
    recompile(desk)
    report = desk.cli("gate", expect=0).stdout
    assert "varies by branch" in report and "Legal now takes" in report


def test_the_shadow_page(released):
    new_version(released)
    assert examples("shadow", "yaml")[0] in released.read(SUITE)
    follow(released, "shadow")


def workflow(name):
    return next(block for block in examples("gate", "yaml") if block.startswith(f"name: {name}\n"))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
@pytest.mark.parametrize("name", ["Gate", "Drift"])
def test_the_workflows_pass_actionlint(project, name):
    project.write("workflow.yml", workflow(name))
    assert project.run("actionlint", "workflow.yml", expect=0).output == ""


def run_job(project, name, found, **variables):
    """The status of the step that runs Clausewright, and what the next step posts."""
    definition = yaml.safe_load(workflow(name))
    run, post = (step["run"] for step in definition["jobs"][name.lower()]["steps"][3:5])
    project.write("bin/gh", GH)
    (project.root / "bin/gh").chmod(0o755)
    project.write("posted", "")
    variables |= definition["env"] | {
        "GITHUB_REPOSITORY": "o/r",
        "GITHUB_STEP_SUMMARY": "summary",
        "FOUND": found,
    }
    status = project.run("bash", "-ec", run, env=variables).returncode
    project.run("bash", "-ec", f"PATH=$PWD/bin:$PATH\n{post}", expect=0, env=variables)
    return status, project.read("posted")


def test_the_gate_workflow_keeps_one_comment_up_to_date(released):
    new_version(released)
    commit(released)
    request = {"NUMBER": "7", "FROM_A_FORK": "false"}
    status, posted = run_job(released, "Gate", "", **request)
    assert status == 0 and posted.startswith(
        "POST repos/o/r/issues/7/comments\n<!-- clausewright gate desk -->\n## ✅"
    )
    status, posted = run_job(released, "Gate", "41\n42\n", DESK_FAULTS="no-sunday", **request)
    assert status == 1 and posted.startswith("PATCH repos/o/r/issues/comments/41\n") and "## ❌" in posted


def test_the_drift_workflow_posts_only_what_moved(released):
    assert run_job(released, "Drift", "") == (0, "")
    status, posted = run_job(released, "Drift", "", DESK_MODEL="small-2")
    assert status == 0 and posted.startswith("POST repos/o/r/issues\n## ⚠️")
    status, posted = run_job(released, "Drift", "9\n", DESK_FAULTS="no-sunday")
    assert status == 1 and posted.startswith("POST repos/o/r/issues/9/comments\n## ❌")
