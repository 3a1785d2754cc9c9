"""What a run leaves behind when it is killed, has company, or runs out of disk."""

import json
import os
import subprocess
import sys

import pytest

from clausewright.history.recording import RunWriter, new_run_id
from clausewright.history.runs import read_run, run_ids
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Graded, Result, RunEnd, RunHeader, Verdict
from clausewright.model.transcript import Transcript, Turn
from tests.history.desk import AGENT, SPEC, append, recompile, sql
from tests.support import clean_environment

KILLS_THE_FOURTH = """
import signal
_reply, _heard = reply, []
def reply(request):
    _heard.append(request)
    if len(_heard) == 4:
        os.kill(os.getpid(), signal.SIGKILL)
    return _reply(request)
"""
WAITS_FOR_THE_OTHER = """
import glob, time
_reply = reply
def reply(request):
    if "lawyer" in request.text:
        open(f"arrived-{os.getpid()}", "w").close()
        while len(glob.glob("arrived-*")) < 2:
            time.sleep(0.01)
    return _reply(request)
"""
# To a process with a limit on the size of its files, the disk is full.
WITH_A_FULL_DISK = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
os.execvp(sys.argv[1], sys.argv[1:])
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and resource limits")


def header():
    return RunHeader(new_run_id(), "desk", "2027-01-02T03:04:05Z", "1", "1", "prompt", "files")


def passed(case, text="Fine."):
    graded = Graded("outcome", "answers", Verdict("pass"))
    return Result(case, "§1.1", "holds", "pass", (graded,), transcript=Transcript((Turn("Hello", text),)))


def listed(project):
    return json.loads(project.cli("runs", "--format", "json", expect=0).stdout)["runs"]


@posix_only
def test_a_killed_run_keeps_what_it_finished_and_is_not_green(desk):
    append(desk, AGENT, KILLS_THE_FOURTH)
    assert desk.pytest().returncode == -9
    assert [(run["state"], run["pass"]) for run in listed(desk)] == [("unfinished", 3)]
    assert sql(desk, "SELECT count(*) FROM transcripts") == [(3,)]


@posix_only
def test_the_gate_blocks_on_a_killed_run(released):
    append(released, AGENT, KILLS_THE_FOURTH)
    report = released.cli("gate", "desk", expect=1).stdout
    assert "Gate blocked" in report and "did not finish" in report


def test_two_runs_at_once_lose_nothing(desk):
    append(desk, AGENT, WAITS_FOR_THE_OTHER)
    options = {"cwd": desk.root, "env": clean_environment(), "stdout": subprocess.DEVNULL}
    runs = [subprocess.Popen(["pytest", "generated"], **options) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert sql(desk, "SELECT count(*) FROM transcripts GROUP BY run_id") == [(11,), (11,)]
    assert [run["state"] for run in listed(desk)] == ["green", "green"]


@posix_only
def test_a_full_disk_keeps_what_was_written_and_is_red(desk):
    done = desk.run(sys.executable, "-c", WITH_A_FULL_DISK, "pytest", "generated", "-p", "no:cacheprovider")
    assert done.returncode == 1 and "could not be recorded" in done.output
    assert "Traceback" not in done.output
    [run] = listed(desk)
    assert run["state"] == "unfinished" and 0 < run["pass"] < 11
    assert sql(desk, "SELECT count(*) FROM transcripts") == [(run["pass"],)]


@posix_only
def test_a_full_disk_blocks_the_gate_and_writes_no_baseline(released):
    report = released.run(sys.executable, "-c", WITH_A_FULL_DISK, "clausewright", "gate", expect=1).stdout
    assert "Gate blocked" in report
    released.git("rm", "-rq", "specs/desk/baselines")
    released.run(sys.executable, "-c", WITH_A_FULL_DISK, "clausewright", "baseline", expect=1)
    assert not (released.root / "specs/desk/baselines").exists()


def test_a_record_cut_at_any_byte_gives_its_whole_lines_and_no_end(project):
    writer = RunWriter(project.root, header())
    for case in ("a", "b"):
        writer.append(passed(case, "Très bien."))
    writer.finish(RunEnd(partial=False, green=True))
    whole = (project.root / writer.path).read_bytes()
    assert read_run(project.root, "desk").end.green
    for size in range(whole.index(b"\n") + 1, len(whole)):
        project.write(writer.path, whole[:size])
        run = read_run(project.root, "desk")
        assert (len(run.results), run.end) == (whole[:size].count(b"\n") - 1, None)
    project.write(writer.path, whole[: whole.rindex("è".encode()) + 1])
    assert sql(project, "SELECT case_id, state FROM eval_runs JOIN runs USING (run_id)") == [
        ("a", "unfinished")
    ]
    project.write(writer.path, whole[:10])
    assert sql(project, "FROM runs") == []


def test_a_run_id_that_is_taken_leaves_the_first_record_whole(project):
    first = RunWriter(project.root, header())
    first.append(passed("a"))
    first.finish(RunEnd(partial=False, green=True))
    with pytest.raises(RefusalError, match="exists"):
        RunWriter(project.root, first.header).finish(RunEnd(partial=False, green=False))
    assert read_run(project.root, "desk").end.green


def test_a_damaged_line_is_named(project):
    writer = RunWriter(project.root, header())
    append(project, writer.path, "rubbish\n")
    writer.finish(RunEnd(partial=False, green=True))
    with pytest.raises(RefusalError, match=r"jsonl:2 is damaged"):
        read_run(project.root, "desk")


def test_a_newer_format_is_refused(desk):
    writer = RunWriter(desk.root, header())
    writer.finish(RunEnd(partial=False, green=True))
    desk.replace(writer.path, '"format":1', '"format":2')
    for command in (["runs"], ["sql", "FROM eval_runs"], ["diff", "desk", "1", "1"]):
        assert "Upgrade Clausewright" in desk.cli(*command, expect=1).output


def test_text_that_is_not_unicode_is_still_recorded(project):
    writer = RunWriter(project.root, header())
    writer.append(passed("a", "half \ud83d"))
    writer.finish(RunEnd(partial=False, green=True))
    assert read_run(project.root, "desk").results[0].transcript.reply.text == "half ?"


def test_a_failure_that_no_check_explains_is_still_a_failure_in_sql(project):
    writer = RunWriter(project.root, header())
    writer.append(Result("a", "§1.1", "holds", "fail", passed("a").checks))
    writer.append(Result("b", "§1.1", "holds", "error", ()))
    writer.finish(RunEnd(partial=False, green=False))
    failed = sql(
        project, "SELECT case_id, criterion, status FROM eval_runs WHERE status != 'pass' ORDER BY 1"
    )
    assert failed == [("a", "case", "fail"), ("b", "case", "error")]


def test_history_is_ignored_by_git(released):
    released.pytest(expect=0)
    assert run_ids(released.root, "desk") and released.git("status", "--short").stdout == ""


def test_a_changed_prompt_under_the_same_version_is_noticed_until_the_version_changes(desk):
    desk.pytest(expect=0)
    desk.replace(SPEC, "# Test agent", "# Test agent\n\nIt is kind.")
    recompile(desk)
    for _ in range(2):
        assert "its version is still 1.0.0" in " ".join(desk.pytest(expect=0).output.split())
    assert [bool(run["note"]) for run in listed(desk)] == [True, True, False]
    append(desk, "specs/desk/suite.yaml", "prompt_version: kind\n")
    recompile(desk)
    assert "is still" not in desk.pytest(expect=0).output
    assert listed(desk)[0]["prompt_version"] == "kind"
