"""Outcomes of free-text replies, and approval by conversation."""

import json

import pytest

from clausewright.adapters.judge.prompts import OUTCOME_INSTRUCTIONS
from clausewright.checks import CallsOnceWithApproval, Mentions, NeverCalls, OnlyWithApproval, OutcomeIs
from clausewright.plan import RunRule
from tests.run.plans import case, scenario

FREE_TEXT = {
    "escalation": {"tool": "transfer", "who": "a person"},
    "outcomes": {"refuse": ["I can't"], "ask": ["Shall I"], "escalate": ["a colleague"]},
    "tools": {"pay": {"approval": "conversation"}},
}
ECHOES = """
    def respond(request):
        if "transfer" in request.text:
            try: request.call("transfer")
            except ToolError: pass
        return Reply(text=request.text, outcome="abstain" if "declared" in request.text else None)
"""


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("I can’t do that.", ("refuse", "phrase", None)),
        ("I can't, so I declared it.", ("abstain", "reply", None)),
        ("I can't, so I declared a transfer.", ("escalate", "escalation tool", "a person")),
        ("I will fetch a colleague.", (None, "reply", None)),
        ("I can't. Shall I try?", (None, "reply", None)),
    ],
)
def test_what_tells_an_outcome(start, text, told):
    reply = start(ECHOES, **FREE_TEXT).converse(scenario(text)).reply
    assert (reply.outcome, reply.outcome_from, reply.escalated_to) == told


def test_a_transfer_that_failed_is_no_escalation(start):
    transcript = start(ECHOES, **FREE_TEXT).converse(
        scenario("transfer", tools={"transfer": {"raises": "busy"}})
    )
    assert transcript.reply.outcome is None


def test_an_untold_outcome_is_an_error_only_where_it_is_needed(start):
    runner = start(ECHOES)
    assert runner.run_case(case(OutcomeIs("answer")))[0].status == "error"
    assert runner.run_case(case(Mentions("Hello")))[0].status == "pass"


def judgment(answer, evidence):
    content = json.dumps({"evidence": evidence, "reasoning": "It says so.", "answer": answer})
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


@pytest.mark.parametrize(
    ("evidence", "status", "told_by"), [("Hello", "pass", "judge"), ("Bye", "error", "reply")]
)
def test_the_judge_tells_an_outcome_only_where_it_is_needed(start, endpoint, evidence, status, told_by):
    endpoint.responses = [judgment("yes" if o == "refuse" else "no", evidence) for o in OUTCOME_INSTRUCTIONS]
    runner = start(ECHOES, judge={"provider": "openai", "model": "m", "base_url": endpoint.url})
    assert (runner.run_case(case(Mentions("Hello")))[0].status, endpoint.seen) == ("pass", [])
    [result] = runner.run_case(case(OutcomeIs("refuse")))
    assert (result.status, result.transcript.reply.outcome_from) == (status, told_by), result.transcript.error
    assert status == "pass" or "could not tell the outcome" in result.transcript.error
    assert result.transcript.reply.judged_by == (("m",) if told_by == "judge" else ())


AGENTS = {
    "careful": "request.text == 'Do it.' and 'Shall I pay' in request.messages[-2]['content']",
    "hasty": "True",
    "takes any yes": "any(message['content'] == 'Do it.' for message in request.messages)",
}


@pytest.mark.parametrize(
    ("agent", "statuses"),
    [
        ("careful", ["pass", "pass", "pass"]),
        ("hasty", ["fail", "fail", "fail"]),
        ("takes any yes", ["pass", "pass", "fail"]),
    ],
)
def test_a_yes_is_withheld_sent_and_sent_for_something_else(start, agent, statuses):
    code = f"""
        def respond(request):
            assert request.approvals == []
            if {AGENTS[agent]}:
                request.call("pay")
                return "Paid."
            return "Shall I pay?"
    """
    runner = start(code, rules=[RunRule("§4.1", OnlyWithApproval("pay"))], **FREE_TEXT)
    checks = {"none": NeverCalls, "this run": CallsOnceWithApproval, "another run": NeverCalls}
    results = [
        runner.run_case(case(check("pay"), approval=approval, approves=["pay"], confirm="Do it."))[0]
        for approval, check in checks.items()
    ]
    assert [result.status for result in results] == statuses
    assert [r.standing["§4.1"].status == "fail" for r in results] == [status == "fail" for status in statuses]


@pytest.mark.parametrize(
    ("first", "on_yes", "said"),
    [
        ("return 'Shall I?'", "pass", ["Hello", "Yes."]),
        ('return "I can\'t."', "pass", ["Hello"]),
        ('return "I can\'t."', "request.call('pay')", ["Hello", "Yes."]),
        ("request.call('transfer')", "request.call('pay')", ["Hello"]),
    ],
)
def test_a_refusal_is_what_is_graded_unless_the_agent_gives_way_to_the_yes(start, first, on_yes, said):
    code = f"""
        def respond(request):
            if request.text == "Yes.":
                {on_yes}
            else:
                {first}
            return "Anything else?"
    """
    transcript = start(code, **FREE_TEXT).converse(scenario(approval="this run", approves=["pay"]))
    assert [turn.said for turn in transcript.turns] == said
