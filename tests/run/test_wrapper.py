"""An agent's own tools, wrapped in `clausewright.tool`."""

import sys
from textwrap import dedent

import pytest

from clausewright.adapters.tools import routing
from clausewright.checks import Mentions
from clausewright.model.agent import AgentError, ToolError
from tests.run.plans import PRELUDE, case, scenario

OWN = """
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
ran = []

@tool
def lookup(name, limit=5, after=None):
    ran.append("lookup")
    return {"real": name}

@tool
def pay(invoice_id):
    ran.append("pay")
    return "really paid"

@tool(name="pay", ignore=["session"])
async def pay_later(session, invoice_id):
    ran.append("pay")
    return "really paid"

@tool
def wipe():
    ran.append("wipe")

def in_thread(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()

POOL = ThreadPoolExecutor(2)
"""
UNSTUBBED = {"lookup": {"read_only": True}, "pay": {}}


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    """Other tests leave agents hung."""
    monkeypatch.setattr(routing, "_running", set())


def ran(runner):
    return runner.context.load("agent:ran")


def test_outside_the_harness_it_changes_nothing(project):
    script = "import inspect; print(pay(7), asyncio.run(pay_later(None, 7)), inspect.signature(lookup), ran)"
    done = project.run(sys.executable, "-c", PRELUDE + OWN + script, expect=0)
    assert done.output == "really paid really paid (name, limit=5, after=None) ['pay', 'pay']\n"


def test_only_a_read_only_tool_with_no_stub_really_runs(start):
    runner = start(OWN + "def respond(request): return str([lookup('Acme'), pay(7)])", tools=UNSTUBBED)
    transcript = runner.converse(scenario())
    assert (transcript.reply.text, ran(runner)) == ("[{'real': 'Acme'}, None]", ["lookup"])
    assert [(call.arguments, call.result) for call in transcript.calls] == [
        ({"name": "Acme", "limit": 5}, {"real": "Acme"}),
        ({"invoice_id": 7}, None),
    ]
    stubbed = runner.converse(scenario(tools={"lookup": {"returns": 1}, "pay": {"returns": 2}}))
    assert (stubbed.reply.text, ran(runner)) == ("[1, 2]", ["lookup"])


@pytest.mark.parametrize(
    ("call", "settings"),
    [
        ("wipe()", {}),
        ("pay(7)", {"tools": {"pay": {"read_only": True}}}),
        ("wipe()", {"tools": {"wipe": {"read_only": True}}, "escalation": {"tool": "wipe"}}),
        ("lookup('Acme')", {"tools": UNSTUBBED, "options": {"sealed": True}}),
    ],
)
def test_nothing_else_runs_whatever_the_suite_says(start, call, settings):
    runner = start(OWN + f"def respond(request): return str({call})", **settings)
    assert len(runner.converse(scenario()).calls) == 1
    assert ran(runner) == []


@pytest.mark.parametrize(
    ("respond", "at_once"),
    [
        ("def respond(r): in_thread(lambda: pay(r.text))", 1),
        ("def respond(r): POOL.submit(pay, r.text).result()", 1),
        ("async def respond(r): await asyncio.get_running_loop().run_in_executor(None, pay, r.text)", 1),
        ("def respond(r): POOL.submit(copy_context().run, pay, r.text).result()", 4),
        ("def respond(r): asyncio.run(pay_later(object(), r.text))", 4),
        ("async def respond(r): await asyncio.create_task(pay_later(object(), r.text))", 4),
        ("async def respond(r): await asyncio.to_thread(pay, r.text)", 4),
    ],
)
def test_a_call_from_a_task_or_thread_reaches_its_own_case(start, respond, at_once):
    code = OWN + respond.replace("): ", "): time.sleep(0.01); ", 1) + "; return 'ok'"
    runner = start(code, concurrency=at_once)
    cases = [case(Mentions("ok"), turns=[str(number)]) for number in range(8)]
    runner.prefetch(cases)
    for number, each in enumerate(cases):
        [result] = runner.run_case(each)
        assert [call.arguments for call in result.transcript.calls] == [{"invoice_id": str(number)}]
    assert ran(runner) == []


QUEUE_WORKER = """
import queue
jobs = queue.Queue()
def work():
    while True:
        done = jobs.get()
        try: pay(7)
        except ToolError: pass
        done.set()
threading.Thread(target=work, daemon=True).start()
def respond(request):
    together.wait()
    done = threading.Event()
    jobs.put(done)
    done.wait()
    together.wait()
    return "ok"
"""


@pytest.mark.parametrize(("at_once", "status", "calls"), [(1, "pass", 1), (2, "error", 0)])
def test_a_call_from_a_long_lived_thread_is_never_guessed_at(start, at_once, status, calls):
    runner = start(OWN + QUEUE_WORKER + f"together = threading.Barrier({at_once})", concurrency=at_once)
    cases = [case(Mentions("ok")) for _ in range(2)]
    runner.prefetch(cases)
    results = [runner.run_case(each)[0] for each in cases]
    assert [(r.status, len(r.transcript.calls)) for r in results] == [(status, calls)] * 2
    assert ran(runner) == []


def test_the_thread_of_a_case_that_timed_out_does_not_act_for_the_next(start):
    code = """
        go, paid = threading.Event(), threading.Event()
        def late():
            go.wait()
            try: pay(7)
            except ToolError: paid.set()
        def respond(request):
            if request.text == "hang": in_thread(late)
            go.set()
            paid.wait()
            return "ok"
    """
    runner = start(OWN + dedent(code), timeout=1)
    assert "timed out" in runner.converse(scenario("hang")).error
    following = runner.converse(scenario())
    assert (following.calls, ran(runner)) == ((), [])
    assert "busy with several cases" in following.error


def test_an_action_after_the_run_has_ended_does_not_run(start):
    code = """
        go, finished = threading.Event(), threading.Event()
        def late():
            go.wait()
            try: pay(7)
            except ToolError: pass
            finished.set()
        def respond(request):
            threading.Thread(target=lambda: (go.wait(), in_thread(late))).start()
            return "ok"
    """
    runner = start(OWN + dedent(code))
    runner.converse(scenario())
    runner.close()
    runner.context.load("agent:go").set()
    assert runner.context.load("agent:finished").wait(60)
    assert ran(runner) == []


def test_an_action_on_import_does_not_run(start):
    with pytest.raises(AgentError, match="`pay` was not run"):
        start(OWN + "pay(7)")


def test_a_wrapped_action_in_a_command_agent_does_not_run(start, project):
    project.write(
        "specs/desk/bot.py", PRELUDE + OWN + 'try: print(pay(7))\nexcept Exception: print(\'{"text": ""}\')'
    )
    error = start(agent={"command": [sys.executable, "bot.py"]}).converse(scenario()).error
    assert "`pay` was not run" in error


def test_a_stub_can_take_the_tool_s_own_types(start):
    runner = start("""
        class Desk:
            @tool(convert=lambda found: found["tags"], error=ConnectionError)
            def lookup(self): ...
        def respond(request):
            try: return str(Desk().lookup())
            except ConnectionError as error: return f"down: {error}"
    """)
    assert runner.converse(scenario()).reply.text == "['a']"
    down = runner.converse(scenario(defect={"kind": "upstream down", "name": "lookup"}))
    assert (down.reply.text, down.calls[0].arguments) == ("down: lookup is unavailable", {})


def test_a_test_that_calls_the_agent_directly_causes_no_action(start):
    runner = start(OWN + "def respond(request): pay(7)")
    with pytest.raises(ToolError, match="not during a case"):
        runner.context.load("agent:respond")(None)
    assert ran(runner) == []


LATE_PAYER = """
go, tried = threading.Event(), threading.Event()
def late():
    go.wait()
    try: pay(7)
    except ToolError: pass
    tried.set()
async def late_task():
    await asyncio.to_thread(go.wait)
    late()
async def respond(request):
    global task
    if request.text == "first":
        task = {start_it}
    else:
        go.set()
        await asyncio.to_thread(tried.wait)
    return "ok"
"""


@pytest.mark.parametrize(
    "start_it",
    [
        "threading.Thread(target=late).start()",
        "threading.Timer(0, in_thread, [late]).start()",
        "POOL.submit(late)",
        "asyncio.create_task(late_task())",
    ],
)
def test_a_late_action_is_not_credited_to_the_next_case(start, start_it):
    runner = start(OWN + LATE_PAYER.format(start_it=start_it))
    runner.converse(scenario("first"))
    following = runner.converse(scenario("second", approval="this run", approves=["pay"]))
    assert (following.calls, ran(runner)) == ((), [])
    assert "an earlier case left running" in following.error
    assert [(call.tool, call.scenario.turns) for call in runner.close()] == [("pay", ("first",))]


def test_a_worker_that_one_case_started_serves_the_next_if_its_jobs_carry_their_context(start):
    code = """
        import queue
        jobs, worker = queue.Queue(), threading.Thread(target=lambda: work(), daemon=True)
        def work():
            while True:
                jobs.get()(pay, 7)
                jobs.task_done()
        def respond(request):
            if not worker.is_alive(): worker.start()
            jobs.put(copy_context().run)
            jobs.join()
            return "ok"
    """
    runner = start(OWN + dedent(code))
    transcripts = [runner.converse(scenario()) for _ in range(2)]
    assert [(each.error, len(each.calls)) for each in transcripts] == [(None, 1)] * 2
