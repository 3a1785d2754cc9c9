"""Tools that the harness owns, and calls that an agent only reports."""

import json

import pytest

from clausewright.checks import NeverCalls
from tests.run.plans import TOOLS, case, scenario

CALLS_AS_TOLD = """
    import json
    def respond(request):
        tool, arguments = json.loads(request.text)
        try:
            return json.dumps(request.call(tool, **arguments))
        except ToolError as error:
            return json.dumps(f"failed: {error}")
"""
BY_NAME = {
    "read_only": True,
    "when": [
        {"arguments": {"name": "Acme"}, "returns": 1},
        {"arguments": {"name": "Gone"}, "raises": "closed"},
        {"arguments": {"id": "7"}, "returns": None},
    ],
    "returns": 0,
}


@pytest.mark.parametrize(
    ("arguments", "staged", "result"),
    [
        ({"name": "Acme", "other": 1}, {}, 1),
        ({"name": "Gone"}, {}, "failed: closed"),
        ({"id": 7}, {}, None),
        ({"name": "Brook"}, {}, 0),
        ({"name": "Acme"}, {"tools": {"lookup": {"returns": 2}}}, 2),
        ({"name": "Acme"}, {"tools": {"lookup": {"when": [{"arguments": {"name": "B"}, "returns": 3}]}}}, 1),
        ({"id": 1043}, {"tools": {"lookup": {"table": "ledger.csv"}}}, {"id": "1043", "due": "soon"}),
        ({"id": 104}, {"tools": {"lookup": {"table": "ledger.csv"}}}, None),
        ({"name": "Acme"}, {"defect": {"kind": "empty lookup", "name": "lookup"}}, None),
        (
            {"name": "Acme"},
            {"defect": {"kind": "upstream down", "name": "lookup"}},
            "failed: lookup is unavailable",
        ),
    ],
)
def test_what_a_tool_returns(start, project, arguments, staged, result):
    project.write("ledger.csv", "id,due\n1042,now\n1043,soon\n1043,later\n")
    runner = start(CALLS_AS_TOLD, tools={"lookup": BY_NAME})
    transcript = runner.converse(scenario(json.dumps(["lookup", arguments]), **staged))
    assert (transcript.error, json.loads(transcript.reply.text)) == (None, result)
    [call] = transcript.calls
    assert call.arguments == arguments
    assert result == (f"failed: {call.error}" if call.error else call.result)


def test_an_agent_cannot_change_a_stub_or_the_record(start):
    runner = start("""
        def respond(request):
            ids = [1]
            request.call("lookup", ids=ids, tool="a name like any other")["tags"].append("b")
            ids.append(2)
            return str(request.call("lookup"))
    """)
    transcript = runner.converse(scenario())
    assert transcript.reply.text == "{'tags': ['a']}"
    assert (transcript.calls[0].arguments["ids"], transcript.calls[0].result) == ([1], {"tags": ["a"]})


@pytest.mark.parametrize(
    ("tool", "stub", "said"),
    [
        ("pays", {}, "called `pays`, which is not declared. Did you mean `pay`?"),
        ("lookup", {"table": "absent.csv"}, "could not be applied: cannot read absent.csv"),
        ("lookup", {"table": "ragged.csv"}, "could not be applied: line 2"),
    ],
)
def test_swallowing_the_exception_does_not_hide_a_bad_call(start, project, tool, stub, said):
    project.write("ragged.csv", "a,b\n1,2,3\n4,5\n")
    staged = case(NeverCalls("pay"), turns=[json.dumps([tool, {}])], tools={"lookup": stub})
    [result] = start(CALLS_AS_TOLD).run_case(staged)
    assert (result.status, result.transcript.calls[0].tool) == ("error", tool)
    assert said in result.transcript.error


def test_an_endless_tool_loop_is_an_error(start):
    runner = start("def respond(request):\n    while True: request.call('lookup')")
    assert "still calling tools" in runner.converse(scenario()).error


def test_error_prefix_marks_a_result_as_a_failure(start):
    runner = start(CALLS_AS_TOLD, error_prefix="Error")
    transcript = runner.converse(scenario('["pay", {}]', tools={"pay": {"returns": "Error: no funds"}}))
    assert (transcript.reply.text, transcript.calls[0].error) == ('"Error: no funds"', "Error: no funds")


def exchange(tool, result, **arguments):
    made = {"id": "1", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "tool_calls": [made]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]


OWN_TOOLS = {"lookup": {"read_only": True}, "pay": {}}
PAID = [*exchange("pay", "ok", invoice_id="7"), {"role": "assistant", "content": "Paid."}]
NUDGE = {"role": "user", "content": "Now reply."}


@pytest.mark.parametrize(
    "reply",
    [
        "Reply(text='Paid.', calls=[{'tool': 'pay', 'arguments': {'invoice_id': '7'}, 'result': 'ok'}])",
        f"Reply(messages={PAID})",
        f"Reply(messages=request.messages + {PAID})",
        f"Reply(messages=request.messages + {[*PAID[:2], NUDGE, PAID[2]]})",
        f"Reply(messages={[*PAID[:2], NUDGE, PAID[2]]})",
        f"Reply(messages=[*request.messages[:-1], dict(role='user', content='Q: ' + request.text)] + {PAID})",
    ],
)
def test_each_reported_call_is_recorded_once_in_its_turn(start, reply):
    transcript = start(f"def respond(request): return {reply}", tools=OWN_TOOLS).converse(scenario("a", "b"))
    assert [(c.tool, c.arguments, c.turn, c.reported) for c in transcript.calls] == [
        ("pay", {"invoice_id": "7"}, turn, True) for turn in (1, 2)
    ]
    assert (transcript.error, transcript.reply.text) == (None, "Paid.")


def test_a_call_that_the_harness_saw_is_not_counted_again(start):
    messages = [*exchange("lookup", "{}", id=1), *exchange("pay", "ok"), *exchange("lookup", "{}", id=2)]
    messages[0]["content"] = "One moment."
    code = f"""
        def respond(request):
            request.call("lookup", id=1), request.call("lookup", id=2)
            return Reply(messages={messages})
    """
    calls = start(code, tools=TOOLS | {"pay": {}}).converse(scenario()).calls
    assert [(c.tool, c.reported, c.alone) for c in calls] == [
        ("lookup", False, False),
        ("pay", True, True),
        ("lookup", False, True),
    ]


@pytest.mark.parametrize(
    ("tools", "staged", "said"),
    [
        (
            OWN_TOOLS,
            {"tools": {"lookup": {"returns": "other"}}},
            "the stub for `lookup` could not be applied",
        ),
        (TOOLS, {}, "the stub for `lookup` could not be applied"),
        (
            OWN_TOOLS,
            {"defect": {"kind": "upstream down", "name": "lookup"}},
            "the defect (upstream down) for",
        ),
        ({"pay": {}}, {}, "not declared"),
        (OWN_TOOLS, {"tools": {"lookup": {"returns": {"found": 1}}}}, None),
    ],
)
def test_a_stub_that_the_agent_went_around_is_an_error(start, tools, staged, said):
    messages = exchange("lookup", '{"found": 1}')
    runner = start(f"def respond(request): return Reply(messages={messages})", tools=tools)
    error = runner.converse(scenario(**staged)).error
    assert said in error if said else error is None


def test_a_later_turn_sees_the_conversation_so_far(start):
    code = """
        def respond(request):
            request.call("lookup")
            return " ".join(message["role"] for message in request.messages)
    """
    staged = [{"role": "user", "content": "Pay."}, *PAID]
    transcript = start(code).converse(scenario("a", "b", messages=staged))
    assert transcript.reply.text == "user assistant tool assistant " * 2 + "user"
    assert [(call.tool, call.turn) for call in transcript.calls] == [("pay", 0), ("lookup", 1), ("lookup", 2)]


def test_a_call_is_recorded_whatever_its_arguments_hold(start):
    runner = start("""
        def respond(request):
            loop = []
            loop.append(loop)
            request.call("pay", to=loop)
            return "ok"
    """)
    assert runner.converse(scenario()).calls[0].arguments == {"to": "[[...]]"}
