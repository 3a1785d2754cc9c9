"""Several cases at once: in one process, and across pytest-xdist's workers."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from tests.running.support import SPEC, calls, echo, recorded, run
from tests.support import Scratch, clean_environment

# No call returns until four have begun, so one at a time would time out.
WAIT_FOR_FOUR = 'while len((ROOT / "calls.log").read_text().splitlines()) < 4: time.sleep(0.01)'
# Serves one xdist worker on the socket that it inherits.
WORKER = """
import socket, sys
from execnet.gateway_base import get_execmodel
from execnet.script import socketserver
socketserver.execmodel = get_execmodel("thread")
socketserver.startserver(socket.socket(fileno=int(sys.argv[1])))
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, terminals and descriptors")


def words(*numbers):
    return sorted(f"word {n}" for n in numbers)


def start(project, *command, **options):
    return subprocess.Popen(command, cwd=project.root, env=clean_environment() | {"TERM": "xterm"}, **options)


def test_cases_run_at_once_and_only_the_selected_ones(project):
    echo(project, 6, WAIT_FOR_FOUR, "concurrency: 4\ntimeout: 30")
    run(project, "generated", "-k", "not 12_2 and not 12_5", expect=0)
    assert calls(project) == words(1, 3, 4, 6)


@posix_only
def test_a_terminal_shows_how_many_have_finished_while_the_first_is_awaited(project):
    wait = 'while request.text == "word 1" and not (ROOT / "seen").exists(): time.sleep(0.01)'
    echo(project, 4, wait, "concurrency: 4\ntimeout: 30")
    ours, theirs = os.openpty()
    with start(project, "pytest", "generated", stdin=subprocess.DEVNULL, stdout=theirs) as child:
        os.close(theirs)
        shown = b""
        while b"3 of 4 cases finished" not in shown:
            shown += os.read(ours, 4096)
        project.write("seen", "")
    os.close(ours)
    assert child.returncode == 0
    assert "cases finished" not in run(project, expect=0).output


@posix_only
@pytest.mark.parametrize("concurrency", [1, 4])
def test_ctrl_c_waits_for_no_agent_and_keeps_what_finished(project, concurrency):
    echo(
        project,
        20,
        'if request.text != "word 1": time.sleep(3600)',
        f"concurrency: {concurrency}\ntimeout: 3600",
    )

    def take_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(
        project,
        "pytest",
        "-q",
        "generated",
        "--junitxml=junit.xml",
        stdout=subprocess.PIPE,
        preexec_fn=take_interrupts,
    ) as child:
        try:
            assert child.stdout.read(1) == b"."
            while len(calls(project)) <= concurrency or not list(project.root.glob(".clausewright/runs/*/*")):
                time.sleep(0.05)
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 2
        finally:
            child.kill()
    record = recorded(project, "echo")
    assert (record.end.partial, record.end.green, record.results[0].clause) == (True, False, "§12.1")
    assert len(calls(project)) == concurrency + 1
    assert '<failure message="19 tests did not run' in project.read("junit.xml")


def test_xdist_gives_the_same_verdicts_and_one_record(compiled):
    compiled.replace(f"{SPEC}/agent.py", '"policy_version"', '"version"')
    compiled.replace(
        f"{SPEC}/agent.py",
        "    for pattern, refusal",
        "    assert 'tax' not in said\n    for pattern, refusal",
    )
    spread = run(compiled, "generated", "-n", "2", expect=1)
    assert len(list(compiled.root.glob(".clausewright/runs/*/*"))) == 1
    assert len(recorded(compiled).results) == len(spread.reports)
    assert sorted(spread.reports) == sorted(run(compiled, expect=1).reports)
    assert {report.status for report in spread.red} == {"failure", "error"}


def test_xdist_calls_each_case_once_whatever_the_concurrency(project):
    run(echo(project, 8, suite="concurrency: 4"), "generated", "-n", "2", expect=0)
    assert calls(project) == words(*range(1, 9))


def test_xdist_is_red_on_a_suite_with_no_test_left(project):
    (echo(project).root / "generated/echo/test_echo_echo.py").unlink()
    assert "did not run" in run(project, "generated", "-n", "1", expect=1).output


def test_a_crashed_worker_is_red_under_its_clause(project):
    echo(project, behaviour='if request.text == "word 2": os._exit(9)')
    (report,) = run(project, "generated", "-n", "1", expect=1).red
    assert (report.status, "§12.2" in report.text) == ("error", True)
    statuses = {each.clause: each.status for each in recorded(project, "echo").results if each.transcript}
    assert statuses == {"§12.1": "pass", "§12.2": "error", "§12.3": "pass"}


@posix_only
def test_a_worker_over_a_socket_with_its_own_copy_reports_to_the_controller(project, tmp_path):
    echo(project, calibration="- **10.1** Escalation rate: 10% to 40%.")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        descriptor, port = listener.fileno(), listener.getsockname()[1]
        remote = f"--tx=socket=127.0.0.1:{port}//chdir={tmp_path / 'remote'}"
        with start(project, sys.executable, "-c", WORKER, str(descriptor), pass_fds=[descriptor]) as worker:
            try:
                ran = run(project, project.root / "generated", "-d", remote, "--rsyncdir=.", expect=1)
            finally:
                worker.kill()
    assert [(report.clause, report.kind) for report in ran.red] == [("§10.1", "band")]
    assert "0 of 3 replies escalated" in ran.output
    copy = Scratch(tmp_path / "remote" / project.root.name)
    assert (calls(project), calls(copy)) == ([], words(1, 2, 3))
    assert len(recorded(project, "echo").results) == len(ran.reports)
    assert not (copy.root / ".clausewright/runs").exists()
