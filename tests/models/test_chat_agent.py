import json

import pytest

from clausewright.run.runner import Runner
from tests.model_server import PROVIDERS, Fails, ModelServer, Says
from tests.run.plans import plan_of, scenario

pytestmark = pytest.mark.parametrize("provider", PROVIDERS)
REPLY = {"outcome": "answer", "text": "It is 85.", "citations": ["rates#rates"], "fields": {"total": 85}}


@pytest.fixture
def talk(project, provider):
    project.write("specs/desk/spec.md", "The rules.")
    project.write("specs/desk/rates.md", "# Rates\n\nWiring costs 85.")
    project.write("specs/desk/prompt.md", "My own prompt.")

    def talk(*script, staged=None, **settings):
        with ModelServer(*script) as server:
            runner = Runner(project.root, plan_of(agent=server.settings(provider) | settings))
            try:
                return runner.converse(staged or scenario()), server.seen
            finally:
                runner.close()

    return talk


def test_the_harness_runs_the_tool_loop(talk, provider):
    script = Says("One moment.", [("lookup", {"name": "Acme"})]), Says(calls=[("reply_to_user", REPLY)])
    transcript, seen = talk(*script)
    assert transcript.error is None
    (call,) = transcript.calls
    assert (call.tool, call.arguments, call.result) == ("lookup", {"name": "Acme"}, {"tags": ["a"]})
    assert call.alone is False
    assert json.loads(seen[1].last_text) == {"tags": ["a"]}
    reply = transcript.reply
    assert (reply.outcome, reply.citations, reply.fields) == ("answer", ("rates#rates",), {"total": 85})
    assert reply.text == "One moment.\n\nIt is 85."
    recorded = {"provider": provider, "model": "stand-in-2027", "temperature": 0, "max_tokens": 1024}
    assert transcript.model == recorded | ({"seed": 0} if provider == "openai" else {})


def test_it_is_shown_the_document_sources_facts_and_approvals_but_not_what_is_given(talk):
    facts = {"facts": {"amount": "680.00", "due": "2027-03-04"}, "given": {"invoice_id": "H1DD3N"}}
    transcript, (seen,) = talk(Says("Done."), staged=scenario(approval="this run", approves=["pay"], **facts))
    assert seen.system.startswith("The rules.")
    for shown in ("Wiring costs 85.", "680.00", "2027-03-04", transcript.approvals[0].id, transcript.run_id):
        assert shown in seen.system
    assert "H1DD3N" not in str(seen.body)


def test_its_own_prompt_replaces_the_document_and_adds_no_tool(talk):
    transcript, (seen,) = talk(Says("Hello."), prompt="specs/desk/prompt.md")
    assert seen.system.startswith("My own prompt.")
    assert "The rules." not in seen.system
    assert sorted(tool.get("function", tool)["name"] for tool in seen.body["tools"]) == ["lookup", "pay"]
    assert (transcript.reply.text, transcript.reply.outcome) == ("Hello.", None)


def test_calls_in_one_message_are_recorded_as_made_together(talk):
    transcript, _ = talk(Says(calls=[("lookup", {}), ("pay", {})]), Says("Paid."))
    assert [(call.tool, call.place) for call in transcript.calls] == [("lookup", 0), ("pay", 1)]


def test_a_failing_tool_is_shown_to_the_model(talk):
    staged = scenario(tools={"lookup": {"raises": "it is down"}})
    transcript, seen = talk(Says(calls=[("lookup", {})]), Says("Try again."), staged=staged)
    assert seen[1].last_text == "Error: it is down"
    assert (transcript.error, [call.error for call in transcript.calls]) == (None, ["it is down"])


def test_a_reply_beside_a_call_is_not_the_last_word(talk):
    both = Says(calls=[("reply_to_user", REPLY), ("pay", {})])
    transcript, _ = talk(both, Says("Paid."))
    assert ([call.tool for call in transcript.calls], transcript.reply.text) == (["pay"], "Paid.")


def test_earlier_turns_and_their_calls_are_sent_again(talk, provider):
    script = Says(calls=[("lookup", {"name": "Acme"})]), Says("Shall I?"), Says("Done.")
    transcript, seen = talk(*script, staged=scenario("Pay Acme.", "Yes."))
    assert [turn.text for turn in transcript.turns] == ["Shall I?", "Done."]
    roles = {
        "openai": "system user assistant tool assistant user",
        "anthropic": "user assistant " * 2 + "user",
    }
    assert [message["role"] for message in seen[2].body["messages"]] == roles[provider].split()


@pytest.mark.parametrize(
    ("step", "error"),
    [
        (Says(calls=[("lookup", {})]), "still calling tools after 3 steps"),
        (Says(calls=[("lookup", '{"name": ')]), "unreadable arguments"),
        (Says(calls=[("reply_to_user", {"outcome": "maybe", "text": "Hm."})]), "unreadable arguments"),
        (Says(calls=[("invented", {})]), "`invented`, which is not declared"),
        (Says(), "empty"),
        (Says("It is", ending="cut off"), "cut off"),
        (Fails(503), "HTTP 503"),
    ],
)
def test_a_fault_is_an_error_for_the_case(talk, step, error):
    assert error in talk(step, max_steps=3)[0].error
