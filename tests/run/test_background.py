"""The wait, at the end of a run, for what the agent left running."""

import sys

import pytest

from tests.run.plans import PRELUDE, scenario

AGENT = """
def pay_late(request):
    time.sleep(0.05)
    try: request.call("pay")
    except ToolError: pass
async def pay_in_a_task(request):
    await asyncio.sleep(0.05)
    await asyncio.to_thread(pay_late, request)
async def respond(request):
    global kept
    loop = asyncio.get_running_loop()
    kept = {left}
    return "ok"
"""
# In a process of its own, since other tests leave work on the shared loop. Waiting out the limit hangs it.
CLOSE = """
import faulthandler, sys
faulthandler.dump_traceback_later(60, exit=True)
sys.path.insert(0, sys.argv[1])
from clausewright.run import background
from clausewright.run.runner import Runner
from tests.run.plans import plan_of, scenario
background._LONGEST_WAIT = 1e6
runner = Runner(".", plan_of())
print(runner.converse(scenario()).error, runner.close(patient=True))
"""


@pytest.mark.parametrize(
    "left",
    [
        "asyncio.create_task(pay_in_a_task(request))",
        "loop.call_later(0.05, pay_late, request)",
        "loop.run_in_executor(None, pay_late, request)",
        "threading.Timer(0.05, pay_late, [request]).start()",
    ],
)
def test_whatever_is_still_pending_is_waited_for(start, left):
    runner = start(AGENT.format(left=left))
    assert runner.converse(scenario()).error is None
    assert [call.tool for call in runner.close(patient=True)] == ["pay"]


def test_an_idle_loop_and_an_idle_pool_are_not_waited_for(project, pytestconfig):
    finished = "await asyncio.wait_for(asyncio.to_thread(int), 1e6)"
    project.write("specs/desk/agent.py", PRELUDE + AGENT.format(left=finished))
    for name in ("spec.md", "rates.md"):
        project.write(f"specs/desk/{name}", "# Rules")
    assert project.run(sys.executable, "-c", CLOSE, pytestconfig.rootpath, expect=0).output == "None []\n"
