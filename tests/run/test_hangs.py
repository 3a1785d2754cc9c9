"""A hung agent costs its own case, and nothing else. Each runs in a process, which must then exit."""

import signal
import subprocess
import sys

import pytest

from clausewright.model.agent import AgentError
from tests.run.plans import PRELUDE
from tests.support import REPOSITORY, clean_environment

AGENTS = """
from concurrent.futures import ThreadPoolExecutor
def sleeps(request):
    if request.text == "hang": time.sleep(9999)
    return "ok"
def spins(request):
    while request.text == "hang": pass
    return "ok"
def waits_for_a_pool(request):
    with ThreadPoolExecutor() as pool:
        return pool.submit(sleeps, request).result()
async def awaits(request):
    if request.text == "hang": await asyncio.Event().wait()
    return "ok"
async def awaits_a_thread(request):
    return await asyncio.to_thread(sleeps, request)
async def blocks_the_loop(request):
    return sleeps(request)
def announces(request):
    print("started", flush=True)
    time.sleep(9999)
"""
DRIVER = f"""
import sys
sys.path.append({str(REPOSITORY)!r})
from tests.run.plans import *
from clausewright.checks import Mentions
from clausewright.run.runner import Runner
"""


@pytest.fixture(autouse=True)
def agents(project):
    project.write("specs/desk/agent.py", PRELUDE + AGENTS)
    project.write("specs/desk/spec.md", "")
    project.write("specs/desk/rates.md", "")


def test_a_hang_blocks_neither_later_cases_nor_exit(project):
    names = ["sleeps", "spins", "waits_for_a_pool", "awaits", "awaits_a_thread", "blocks_the_loop"]
    script = f"""
for name in {names}:
    hung = Runner(".", plan_of(agent="agent:" + name, timeout=0.3)).converse(scenario("hang"))
    later = Runner(".", plan_of(agent="agent:" + name)).converse(scenario())
    print(name, "timed out" in hung.error, later.error or later.reply.text)
"""
    done = project.run(sys.executable, "-c", DRIVER + script, expect=0)
    assert done.output.splitlines() == [f"{name} True ok" for name in names]


def test_a_spinning_agent_is_stopped_and_a_sleeping_one_does_not_hang_a_tracer(project):
    script = """
import threading
Runner(".", plan_of(agent="agent:spins", timeout=0.3)).converse(scenario("hang"))
for thread in threading.enumerate()[1:]:
    thread.join()
Runner(".", plan_of(agent="agent:sleeps", timeout=0.3)).converse(scenario("hang"))
sys.settrace(lambda *_: None)
print(scenario("traced").turns)
"""
    assert project.run(sys.executable, "-c", DRIVER + script, expect=0).output == "('traced',)\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs an alarm")
def test_a_hang_while_the_agent_is_imported_is_an_error_that_says_where(start, monkeypatch):
    monkeypatch.setattr("clausewright.run.runner.IMPORT_SECONDS", 1)
    with pytest.raises(AgentError, match=r"imported after 1 seconds \(at specs/desk/agent.py:3\)"):
        start("time.sleep(9999)", timeout=0.1)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.mark.parametrize("concurrency", [1, 4])
def test_ctrl_c_stops_a_run_that_is_waiting(project, concurrency):
    script = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runner = Runner(".", plan_of(agent="agent:announces", timeout=9999, concurrency={concurrency}))
cases = [case(Mentions("ok")) for _ in range(20)]
runner.prefetch(cases)
runner.run_case(cases[0])
"""
    command = [sys.executable, "-c", DRIVER + script]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.root, env=clean_environment(), **pipes) as process:
        try:
            assert b"started" in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=120)[1]
        finally:
            process.kill()


def test_a_plain_run_imports_nothing_heavy(project):
    script = """
Runner(".", plan_of(agent="quick:respond")).run_case(case(Mentions("ok")))
heavy = {"asyncio", "pydantic", "jsonschema", "yaml", "lark", "jinja2", "duckdb", "http.client"}
print(heavy & set(sys.modules))
"""
    project.write("specs/desk/quick.py", "def respond(request): return 'ok'")
    assert project.run(sys.executable, "-c", DRIVER + script, expect=0).output == "set()\n"
