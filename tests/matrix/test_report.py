"""`clausewright report`, on real runs."""

import html
import shutil

import pytest

from clausewright.workflows.report import write_report
from clausewright.workspace.project import open_project
from tests.manual import follow
from tests.matrix.pages import AWKWARD
from tests.support import Scratch

SPEC = "specs/invoice-review"
FAULTY = f"""\
from .agent import review as sound

def review(request):
    if "call-out" in request.text:
        raise RuntimeError("out of order")
    reply = sound(request)
    if "payment terms" in request.text:
        reply.text = {AWKWARD[0]!r}
        del reply.fields["policy_version"]
    return reply
"""


@pytest.fixture(scope="module")
def green_run(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("green")).copy_spec("invoice-review")
    project.cli("compile", expect=0)
    project.pytest(expect=0)
    return project


@pytest.fixture
def ran(green_run, project):
    shutil.copytree(green_run.root, project.root, dirs_exist_ok=True)
    return project


def report(project):
    path = project.root / "report.html"
    write_report(open_project(project.root), "invoice-review", "latest", str(path))
    return path.read_text(encoding="utf-8")


def state(page, clause):
    return page.inner_text(f'[id="clause-{clause}"] th .state')


def cut_record(project, lines):
    record = max((project.root / ".clausewright/runs/invoice-review").glob("*.jsonl"))
    record.write_bytes(b"".join(record.read_bytes().splitlines(keepends=True)[:lines]))


def test_the_manuals_commands_draw_a_green_run_and_leave_the_matrix_alone(example, show):
    assert follow(example, "matrix")[-1].startswith("Passed: 25 of 25 clauses passed.")
    assert "✓ Complete" in example.read("docs/matrices/invoice-review.html")
    example.cli("check", expect=0)
    assert example.read("results.html") == example.read(".clausewright/reports/invoice-review.html")
    page = show(example.read("results.html"))
    assert "✓ Passed" in page.inner_text("#verdict")
    assert "7 of 30 replies escalated (23.3%), inside the band" in page.inner_text("#band")
    assert "held in 12 of 12 conversations" in page.inner_text("#rules")
    page.locator('[id="clause-4.2"] summary').press("Enter")
    assert 'hold_invoice {"invoice_id": "1042"} → {"held": true}' in page.inner_text('[id="clause-4.2"]')


def test_failures_errors_and_breaches_come_first_with_their_transcripts(ran, show):
    ran.write(f"{SPEC}/faulty.py", FAULTY)
    ran.replace(f"{SPEC}/suite.yaml", "agent:review", "faulty:review")
    ran.cli("compile", expect=0)
    ran.pytest(expect=1)
    page = show(report(ran), java_script_enabled=False)
    assert "✗ Failed 22 of 25 clauses passed" in page.inner_text("#verdict")
    assert page.locator("#failures a").all_text_contents() == ["§2.2", "§2.3", "§7.2"]
    assert [state(page, each) for each in ("2.1", "2.2", "2.3", "7.2")] == [
        "✓ pass",
        "✗ fail",
        "! error",
        "✗ fail",
    ]
    assert AWKWARD[0] in page.inner_text('[id="clause-2.2"] details')
    assert "out of order" in page.inner_text('[id="clause-2.3"] details')
    assert page.locator("img").count() == 0

    cut_record(ran, 31)  # every case, but no finding on the whole run
    assert state(show(report(ran)), "7.2") == "✗ fail"


def test_a_rate_outside_the_band_fails(ran, show):
    ran.replace(f"{SPEC}/spec.md", "15% to 40%", "50% to 60%")
    ran.cli("compile", expect=0)
    ran.pytest(expect=1)
    page = show(report(ran))
    assert "✗ Failed 24 of 25" in page.inner_text("#verdict")
    assert "below the band" in page.inner_text("#band")
    marker, band = (page.locator(f".scale {part}").bounding_box() for part in ("b", "i"))
    assert marker["x"] + marker["width"] < band["x"]


def test_a_partial_run_is_not_proof(ran, show):
    ran.pytest("generated", "-k", "test_2_1", expect=0)
    page = show(report(ran))
    assert "Not proven 1 of 25" in page.inner_text("#verdict")
    assert [state(page, each) for each in ("2.1", "2.2", "10.1")] == ["✓ pass", "○ not run", "○ not run"]
    assert "was not evaluated" in page.inner_text("#band")


@pytest.mark.parametrize("lines", [1, 10, -1])
def test_a_killed_run_is_not_proof(ran, lines):
    cut_record(ran, lines)
    page = report(ran)
    assert "○ Not proven" in page and "The run was killed" in page


def test_a_run_of_another_agent_is_not_proof(ran):
    ran.write("other.py", ran.read(f"{SPEC}/agent.py").encode())
    ran.pytest("generated", "--cw-agent", "other:review", expect=0)
    page = report(ran)
    assert "○ Not proven" in page and "The run was of other:review" in page


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("spec.md", "version: 1.2.0", "version: 1.3.0", "from version 1.2.0 to 1.3.0"),
        ("spec.md", "Treasury expects", "Treasury hopes", "the document or the prompt"),
        ("cases.yaml", "mentions: [85]", "mentions: [95]", "the spec's files"),
        ("sources/schedule.md", "85", "95", "the agent or its sources"),
        ("agent.py", "def review", "def  review", "the agent or its sources"),
    ],
)
def test_no_pass_counts_after_a_change(ran, file, old, new, words):
    ran.replace(f"{SPEC}/{file}", old, new)
    page = report(ran)
    assert "○ Not proven" in page and words in html.unescape(page)
    assert "✓ pass" not in page


def test_no_pass_counts_after_a_change_to_what_grades_it(project):
    project.copy_spec("plan-generator").cli("compile", expect=0)
    project.pytest(expect=0)
    assert project.cli("report", expect=0).stdout.startswith("Passed")
    assert "the expected tier" in project.read(".clausewright/reports/plan-generator.html")
    project.replace("specs/plan-generator/plan.schema.json", '"minItems": 1', '"minItems": 99')
    assert project.cli("report", expect=0).stdout.startswith("Not proven: 0 of 11")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-o", "generated/invoice-review/traceability.html"], 2, "Put the report elsewhere"),
        (["-o", f"{SPEC}/spec.md"], 2, "must end in .html"),
        (["-o", f"{SPEC}/spec.md/report.html"], 1, "Cannot write"),
        (["--run", "9.9"], 2, "neither a run nor a prompt version"),
    ],
)
def test_a_wrong_call_is_refused(ran, arguments, status, words):
    assert words in ran.cli("report", *arguments, expect=status).output
    assert "✓ Complete" in ran.read("generated/invoice-review/traceability.html")


def test_with_no_run_there_is_no_report(example):
    assert "No run of invoice-review" in example.cli("report", expect=1).output
