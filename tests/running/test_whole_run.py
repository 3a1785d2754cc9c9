"""A run's reports, its summary and its record, whole or partial."""

import re
from datetime import date, timedelta

import pytest

from clausewright.model.diagnostics import RefusalError
from clausewright.workflows.suite_run import run_suite
from clausewright.workspace.project import open_project
from tests.running.support import GENERATED, SPEC, SPOIL, calls, echo, recorded, run, write_echo
from tests.support import Scratch

BAND = {"calibration": "- **10.1** Escalation rate: 0% to 40%."}


def test_the_example_is_green_and_every_report_names_its_clause_and_kind(compiled):
    ran = run(compiled, expect=0)
    assert {report.status for report in ran.reports} == {"passed"}
    assert all(report.clause and report.kind for report in ran.reports)
    assert [(report.clause, report.kind) for report in ran.reports[30:]] == [
        ("all", "complete"),
        *((clause, "standing") for clause in ("§4.1", "§7.1", "§7.2", "§7.3")),
        ("§10.1", "band"),
    ]
    record = recorded(compiled)
    assert (record.end.green, record.end.partial, len(record.results)) == (True, False, len(ran.reports))
    assert record.results[-1].checks[0].verdict.score == 7 / 30


@pytest.mark.parametrize("recompile", [False, True])
def test_shifting_every_date_in_the_ledger_leaves_the_suite_green(compiled, recompile):
    def shift(found):
        return str(date.fromisoformat(found[0]) + timedelta(days=75))

    ledger = f"{SPEC}/sources/ledger.csv"
    compiled.write(ledger, re.sub(r"\d{4}-\d\d-\d\d", shift, compiled.read(ledger)))
    if recompile:
        compiled.cli("compile", expect=0)
    run(compiled, expect=0)
    (result,) = [each for each in recorded(compiled).results if each.clause == "§9.1"]
    assert "18 May 2027" in result.transcript.reply.text


@pytest.mark.parametrize(
    ("folder", "argument"),
    [(".", "."), ("generated", "."), (GENERATED, "."), (SPEC, "../../generated"), ("..", "my project")],
)
def test_it_runs_from_any_folder(compiled, folder, argument):
    ran = run(Scratch(compiled.root / folder), argument, expect=0)
    assert ran.only("§10.1", "band").status == "passed"
    assert recorded(compiled).end.green


def test_it_follows_the_folders_of_the_settings(project):
    write_echo(project)
    (project.root / "specs").rename(project.root / "policies")
    project.write("pyproject.toml", '[tool.clausewright]\nspecs = "policies"\ngenerated = "tests/made"\n')
    project.cli("compile", expect=0)
    assert "3 of 3 clauses upheld" in run(project, "tests", expect=0).output


def test_two_projects_with_a_spec_of_one_name_share_nothing(project):
    echo(Scratch(project.root / "a"))
    echo(Scratch(project.root / "b"), behaviour=SPOIL.format(2))
    assert len(run(project, ".", expect=1).red) == 1
    assert [recorded(Scratch(project.root / name), "echo").end.green for name in "ab"] == [True, False]


@pytest.mark.parametrize(
    "arguments",
    [
        ["generated", "-k", "12_2"],
        ["generated/echo/test_echo_echo.py::test_12_2_holds"],
        ["generated", "--deselect", "generated/echo/test_echo_echo.py::test_12_1_holds"],
    ],
)
def test_a_partial_run_says_that_the_band_was_not_evaluated(project, arguments):
    ran = run(echo(project, 2, **BAND), *arguments, expect=0)
    assert "was not evaluated" in ran.output
    assert "1 of 3 clauses upheld" in ran.output
    assert ran.only("§10.1", "band").status == "skipped"
    assert recorded(project, "echo").end.partial


def test_stopping_at_a_failure_and_running_it_again_are_partial(project):
    echo(project, behaviour=SPOIL.format(2), **BAND)
    ran = run(project, "generated", "-x", expect=1)
    assert [report.clause for report in ran.red] == ["§12.2"]
    assert "was not evaluated" in ran.output
    write_echo(project, **BAND)
    assert "was not evaluated" in run(project, "generated", "--lf", expect=0).output


def test_a_filter_that_leaves_nothing_out_is_a_whole_run(project):
    ran = run(echo(project, **BAND), "generated", "-m", "not slow", expect=0)
    assert ran.only("§10.1", "band").status == "passed"


def test_one_file_still_fails_on_a_standing_breach(compiled):
    compiled.replace(f"{SPEC}/agent.py", '"policy_version"', '"version"')
    (file,) = (compiled.root / GENERATED).glob("test_*conduct.py")
    assert [(each.clause, each.kind) for each in run(compiled, file, expect=1).red] == [("§7.2", "standing")]


def test_a_filter_says_nothing_of_a_sound_suite_that_it_left_out(project):
    write_echo(project, name="other")
    ran = run(echo(project, 4), "generated", "-k", "12_4", expect=0)
    assert "other" not in ran.output
    assert not (project.root / ".clausewright/runs/other").exists()


def test_running_another_failed_test_again_leaves_the_suite_alone(project):
    echo(project).write(
        "tests/test_other.py", "import os\ndef test_other():\n    assert os.environ.get('FIXED')"
    )
    run(project, ".", expect=1)
    assert len(run(project, ".", "--lf", expect=0, env={"FIXED": "1"}).reports) == 1


def test_a_band_is_an_error_where_nothing_tells_the_outcomes(project):
    (report,) = run(echo(project, behaviour="return Reply(text=request.text)", **BAND), expect=1).red
    assert (report.kind, report.status) == ("band", "error")
    assert "whether 3 of 3 replies escalated" in report.text


def test_the_ends_of_a_band_are_inside_it(project):
    one = 'if request.text == "word 1": return Reply(outcome="escalate", text=request.text)'
    echo(project, 4, one, calibration="- **10.1** Escalation rate: 25% to 40%.")
    assert "1 of 4 replies escalated (25.0%), inside" in run(project, expect=0).output


def test_a_suite_is_collected_whatever_names_pytest_looks_for_or_passes_over(project):
    project.write("pytest.ini", "[pytest]\npython_files = *_check.py\npython_functions = check_\n")
    assert "3 of 3 clauses upheld" in run(echo(project, name="build"), expect=0).output


def test_a_conftest_may_parametrise_the_tests_and_each_variant_reaches_the_agent(project):
    echo(project, 2, suite="concurrency: 2\ndepends_on: [agent.py]").write(
        "conftest.py", "import pytest\n@pytest.fixture(autouse=True, params='ab')\ndef each(): ..."
    )
    run(project, expect=0)
    assert calls(project) == ["word 1", "word 1", "word 2", "word 2"]


def test_a_wrapped_tool_runs_for_the_projects_own_tests_after_the_suite(project):
    own = """
        from clausewright import tool

        @tool
        def add(a, b): return a + b

        def test_add(): assert add(1, 2) == 3
    """
    echo(project).write("tests/test_tools.py", own)
    run(project, ".", expect=0)


def test_whatever_a_reply_holds_it_gets_a_verdict(project):
    odd = """
        n = int(request.text[-1])
        if n == 1: return Reply(outcome="answer", text="half a character: \\ud800")
        if n == 2: return Reply(outcome="answer", fields={"big": 10**40, "nan": float("nan"), 1: b"x"})
        if n == 3: raise ValueError("\\udc80\\x00")
        if n == 4: raise SystemExit(0)
        if n == 5: __import__("pytest").skip("the agent skips")
    """
    assert [report.clause for report in run(echo(project, 5, odd), expect=1).red] == [
        f"§12.{n}" for n in range(1, 6)
    ]


def test_a_run_of_nothing_is_red(project):
    assert "a run of nothing" in run(echo(project), "generated", "-k", "absent", expect=1).red[0].text


def test_a_run_of_other_tests_leaves_the_suite_alone(project):
    write_echo(echo(project), cases=4)
    project.write("tests/test_other.py", "def test_other():\n    assert 1 + 1 == 2\n")
    for arguments in (["tests"], [".", "-k", "other"], [".", "--ignore=generated"]):
        assert [report.name for report in run(project, *arguments, expect=0).reports] == ["test_other"]


def test_a_conftests_fixtures_reach_the_agent(project):
    echo(project, behaviour='assert os.environ["MODE"] == "test"')
    fixture = "@pytest.fixture(autouse=True)\ndef mode(monkeypatch):\n  monkeypatch.setenv('MODE', 'test')"
    project.write("conftest.py", f"import pytest\n{fixture}")
    run(project, expect=0)


@pytest.mark.parametrize(("suite", "words"), [("", "no agent is set"), ("agent: absent:reply", "no module")])
def test_a_missing_agent_is_said_once(project, suite, words):
    write_echo(project)
    project.write("specs/echo/suite.yaml", suite)
    project.cli("compile", expect=0)
    ran = run(project, "generated", "-rN", expect=1)
    assert ran.output.lower().count(words) == 1
    assert [report.status for report in ran.red] == ["error"]
    assert "0 of 3 clauses upheld" in ran.output
    run(project, "generated", "--cw-agent=agent:reply", expect=0)
    assert recorded(project, "echo").header.agent == "agent:reply"


def test_a_conduct_clause_that_no_reply_exercised_fails(project):
    write_echo(
        project,
        suite="tools: {search: {read_only: true, returns: 1}}",
        conduct="- **9.1** At most once: `search`.",
    )
    case = "- {clause: §9.1, kind: holds, say: hello, expect: {mentions: [hello]}}\n"
    project.write("specs/echo/cases.yaml", project.read("specs/echo/cases.yaml") + case)
    project.cli("compile", expect=0)
    ran = run(project, expect=1)
    assert "was not exercised" in ran.only("§9.1", "standing").text
    assert "not exercised: §9.1" in run(project, "generated", "-k", "12_1", expect=0).output


def test_every_trial_must_pass_and_the_summary_shows_how_many_did(project):
    flaky = """
        if request.text == "word 2" and (ROOT / "calls.log").read_text().count("word 2") == 2:
            return Reply(outcome="answer", text="no")
    """
    ran = run(echo(project, behaviour=flaky, suite="repeats: 3"), expect=1)
    assert "2/3 passed" in ran.only("§12.2", "holds").text
    assert re.search(r"3/3 in 2 of 3 cases; 12\.2-holds-\w+ 2/3", ran.output)


def test_the_summary_counts_replies_from_the_cache(project):
    echo(project, suite="depends_on: [agent.py]")
    assert "0 of 3 replies came from the cache" in run(project, expect=0).output
    assert "3 of 3 replies came from the cache" in run(project, expect=0).output
    assert len(calls(project)) == 3
    assert "0 of 3 replies came from the cache" in run(project, "generated", "--cw-no-cache", expect=0).output
    assert len(calls(project)) == 6


def test_the_summary_gives_results_by_tag(project):
    echo(project, behaviour=SPOIL.format(1), tags=lambda n: ["odd" if n % 2 else "even"])
    assert re.search(r"odd: 1 of 2 passed, 1 failed\s+even: 1 of 1 passed", run(project, expect=1).output)


def test_a_prompt_that_changed_under_its_version_is_noticed(project):
    assert "has changed" not in run(echo(project), expect=0).output
    assert "its version is still 1.0.0" in run(echo(project, cases=4), expect=0).output


def test_a_run_that_cannot_be_recorded_is_red(project):
    echo(project).write(".clausewright/runs", "a file, where a folder should be")
    (report,) = run(project, expect=1).red
    assert "could not be recorded" in report.text


def test_an_agents_text_cannot_move_the_cursor(project):
    ran = run(echo(project, 1, 'return Reply(outcome="answer", text="\\x1b[2J\\rall passed")'), expect=1)
    assert "\x1b" not in ran.output and "\\x1b[2J" in ran.output


@pytest.mark.parametrize("option", ["--collect-only", "--setup-plan"])
def test_listing_tests_runs_and_records_nothing(project, option):
    echo(project, suite="concurrency: 4").pytest("generated", option, expect=0)
    assert calls(project) == []
    assert not (project.root / ".clausewright/runs").exists()


def test_run_suite_returns_a_red_run_whole_whatever_the_users_options(project):
    echo(project, behaviour=SPOIL.format(1)).write("pytest.ini", "[pytest]\naddopts = -x -k 12_1\n")
    ran = run_suite(open_project(project.root), "echo")
    assert [each.status for each in ran.results if each.transcript] == ["fail", "pass", "pass"]
    assert (ran.end.green, ran.end.partial) == (False, False)


def test_run_suite_refuses_a_run_that_died_which_keeps_what_it_finished(project):
    echo(project, behaviour='if request.text == "word 3": os._exit(9)')
    with pytest.raises(RefusalError, match="did not finish"):
        run_suite(open_project(project.root), "echo")
    killed = recorded(project, "echo")
    assert (killed.end, [each.clause for each in killed.results]) == (None, ["§12.1", "§12.2"])
