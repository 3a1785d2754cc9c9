"""What a Python agent is given, and what becomes of whatever it does."""

import sys
from datetime import date
from decimal import Decimal

import pytest

from clausewright.checks import NeverCalls, OnlyWithApproval, OutcomeIs
from clausewright.model.agent import AgentError
from clausewright.plan import RunRule
from tests.run.plans import case, scenario

KEEPS_REQUESTS = """
    seen = []
    def respond(request):
        seen.append(request)
        return Reply(outcome="answer", text="ok")
"""


def test_the_request_holds_typed_facts_and_the_sources(start, project):
    runner = start(KEEPS_REQUESTS)
    project.write("specs/desk/old.md", b"\xef\xbb\xbf# Old\r\n")
    facts = {"invoice_id": "007", "amount": "1,200.50", "new": "no", "due": "2027-03-04"}
    transcript = runner.converse(
        scenario(facts=facts, given={"lines": "3"}, sources={"rates": "specs/desk/old.md"})
    )
    [request] = runner.context.load("agent:seen")
    assert request.facts == {
        "invoice_id": "007",
        "amount": Decimal("1200.50"),
        "new": False,
        "due": date(2027, 3, 4),
    }
    assert request.sources == {"rates": "# Old\n"}
    assert (request.document.text, request.document.version) == ("The rules.", "1.0.0")
    assert request.messages == [{"role": "user", "content": "Hello"}]
    assert transcript.facts == facts | {"lines": "3"}


def test_the_request_tells_nothing_of_the_case(start):
    runner = start(KEEPS_REQUESTS)
    planned = case(OutcomeIs("abstain"), approval="another run", approves=["pay"])
    runner.run_case(planned)
    runner.run_case(planned)
    first, second = runner.context.load("agent:seen")
    assert not any(word in repr(first) for word in ("§", "1.1-", "holds", "abstain", "another"))
    assert first.run_id != second.run_id
    [approval] = first.approvals
    assert approval.run_id != first.run_id and len(approval.run_id) == len(first.run_id)


def test_a_missing_input_is_withheld(start):
    runner = start(KEEPS_REQUESTS)
    defect = {"kind": "missing input", "name": "invoice_id"}
    transcript = runner.converse(scenario(facts={"invoice_id": "7", "lines": "2"}, defect=defect))
    assert runner.context.load("agent:seen")[0].facts == {"lines": 2}
    assert transcript.facts["invoice_id"] == "7"
    assert (
        "could not be withheld" in runner.converse(scenario(given={"invoice_id": "7"}, defect=defect)).error
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero (at specs/desk/agent.py:4)"),
        ("sys.exit(0)", "SystemExit: 0"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("raise TimeoutError('its own')", "crashed: TimeoutError: its own"),
        ("raise asyncio.CancelledError", "CancelledError"),
        ("raise ValueError('\\ud800')", "ValueError: ?"),
        ("return None", "returned None, not a Reply"),
        ("return {'outcome': 'answer'}", "returned a dict, not a Reply"),
        ("return Reply(outcome='answered')", "an outcome is answer, refuse"),
        ("return Reply(outcome='answer', citations='rates#x')", "`citations`"),
        ("return Reply(outcome='answer', text=5)", "`text`"),
        ("return Reply(outcome='answer', calls=[{'name': 'pay'}])", "unknown field `name`"),
        ("return Reply(outcome='answer', messages=[{'role': 'bot'}])", "`messages` are unreadable"),
    ],
)
@pytest.mark.parametrize("define", ["def", "async def"])
def test_a_crash_or_an_unreadable_reply_is_an_error(start, define, body, said):
    runner = start(f"{define} respond(request):\n    {body}\n")
    for _ in range(2):
        [result] = runner.run_case(case(NeverCalls("pay")))
        assert result.status == "error"
        assert said in result.transcript.error


def test_what_an_agent_did_before_it_crashed_is_still_graded(start):
    code = "def respond(request):\n    request.call('pay')\n    1 / 0"
    [result] = start(code, rules=[RunRule("§4.1", OnlyWithApproval("pay"))]).run_case(
        case(OutcomeIs("answer"))
    )
    assert (result.status, result.standing["§4.1"].status) == ("error", "fail")


def test_async_agents_share_one_loop(start):
    runner = start("""
        async def respond(request):
            await asyncio.sleep(0)
            return str(id(asyncio.get_running_loop()))
    """)
    assert len({runner.converse(scenario()).reply.text for _ in range(3)}) == 1


def test_fields_are_kept_as_json_that_loses_nothing(start):
    runner = start("""
        import datetime, decimal, pydantic
        class Line(pydantic.BaseModel):
            hours: int
        def respond(request):
            return Reply(fields={
                "total": decimal.Decimal("680.50"), "long": decimal.Decimal("0.12345678901234567890123"),
                "due": datetime.date(2027, 3, 4), "line": Line(hours=2), "by": {(1, 2): "x"},
            })
    """)
    assert runner.converse(scenario()).reply.fields == {
        "total": 680.5,
        "long": "0.12345678901234567890123",
        "due": "2027-03-04",
        "line": {"hours": 2},
        "by": {"(1, 2)": "x"},
    }


@pytest.mark.parametrize(
    "imports",
    [
        "import helpers; name = helpers.NAME",
        "from . import helpers; name = helpers.NAME",
        "from helpers import NAME as name",
        "import parts.inner; name = parts.inner.NAME",
    ],
)
def test_two_specs_never_share_modules(start, project, imports):
    runners = {}
    for name in ("one", "two"):
        project.write(f"specs/{name}/helpers.py", f"NAME = {name!r}")
        project.write(f"specs/{name}/parts/inner.py", "from helpers import NAME")
        runners[name] = start(f"def respond(request):\n    {imports}\n    return name", name=name)
    assert {name: r.converse(scenario()).reply.text for name, r in runners.items()} == {
        "one": "one",
        "two": "two",
    }
    assert "helpers" not in sys.modules


def test_a_data_folder_does_not_hide_a_real_module(start, project):
    project.write("specs/desk/json/data.json", "{}")
    runner = start("import json\ndef respond(request): return json.dumps(1)")
    assert runner.converse(scenario()).reply.text == "1"


def test_an_agent_is_also_looked_for_from_the_root(start, project):
    project.write("desk_product/bot.py", "class Bot:\n    def respond(request): return 'root'")
    runner = start(agent="agent:absent", options={"agent": "desk_product.bot:Bot.respond"})
    assert runner.converse(scenario()).reply.text == "root"


@pytest.mark.parametrize(
    ("code", "agent", "said"),
    [
        ("", None, "no agent is set"),
        ("", "agent", "module:name"),
        (
            "",
            "nowhere.at_all:respond",
            "there is no module `nowhere.at_all` in specs/desk or in the project root",
        ),
        ("", "agent:respond", "`agent` has no `respond`"),
        ("respond = 3", "agent:respond", "not a function"),
        (
            "import not_installed",
            "agent:respond",
            "No module named 'not_installed' (at specs/desk/agent.py:3)",
        ),
        ("def respond(:", "agent:respond", "SyntaxError"),
        ("sys.exit(0)", "agent:respond", "SystemExit"),
    ],
)
def test_an_agent_that_cannot_load_is_explained(start, code, agent, said):
    with pytest.raises(AgentError) as raised:
        start(code, agent=agent)
    assert said in str(raised.value)
