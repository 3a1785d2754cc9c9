"""Commands and HTTP endpoints, which speak one protocol."""

import json
import os
import sys
import time

import pytest

from clausewright.model.agent import AgentError
from tests.run.plans import scenario

OK = (200, {"outcome": "answer", "text": "ok"})


def test_an_endpoint_uses_the_harness_s_tools(start, endpoint):
    asked = [{"tool": "lookup", "arguments": {"name": "Acme"}}, {"tool": "pay"}]
    endpoint.responses = [(200, {"tool_calls": asked, "state": [1]}), (200, OK[1] | {"model": "m-2"})]
    staged = scenario(facts={"amount": "10.10", "due": "2027-03-04"}, tools={"pay": {"raises": "no funds"}})
    transcript = start(agent={"url": endpoint.url}).converse(staged)
    assert b'"facts":{"amount":10.10,"due":"2027-03-04"}' in endpoint.seen[0][1]
    second = json.loads(endpoint.seen[1][1])
    assert second["state"] == [1]
    assert second["tool_results"] == [
        asked[0] | {"result": {"tags": ["a"]}},
        {"tool": "pay", "arguments": {}, "error": "no funds"},
    ]
    assert (transcript.reply.text, len(transcript.calls), transcript.model) == ("ok", 2, {"model": "m-2"})
    assert [(call.place, call.alone, call.reported) for call in transcript.calls] == [
        (0, False, False),
        (1, False, False),
    ]


@pytest.mark.parametrize(
    ("responses", "posts", "said"),
    [
        ([(429, b""), (503, b""), OK], 3, None),
        ([(200, b'\xef\xbb\xbf{"text": "ok"}\r\n')], 1, None),
        ([(429, b"quota exhausted")], 4, "answered 429: quota exhausted (gave up after 4 attempts)"),
        ([(429, b"", ("Retry-After", "3600"))], 1, "answered 429"),
        ([(500, OK[1])], 4, "answered 500"),
        ([(401, b"")], 1, "answered 401"),
        ([(302, b"", ("Location", "/elsewhere"))], 1, "answered 302"),
        ([(200, b'{"text": "cut o')], 1, "unreadable"),
        ([(200, b"\xff")], 1, "unreadable"),
        ([(200, {})], 1, "reply is empty"),
        ([(200, {"text": "ok", "citation": []})], 1, "unknown field `citation`"),
        ([(200, {"text": "ok", "protocol": 2, "novelty": 1})], 1, "speaks protocol 2"),
        ([(200, {"error": "model is down"})], 1, "model is down"),
        ([(200, {"tool_calls": [{"tool": "lookup"}]})], 5, "still calling tools after 5 steps"),
    ],
)
def test_faults_are_errors_after_bounded_retries(start, endpoint, responses, posts, said):
    endpoint.responses = responses
    error = start(agent={"url": endpoint.url, "max_steps": 5}).converse(scenario()).error
    assert said in error if said else error is None
    assert len(endpoint.seen) == posts


def test_a_closed_port_is_an_error(start, endpoint):
    endpoint.shutdown()
    endpoint.server_close()
    assert "cannot reach" in start(options={"agent": endpoint.url}).converse(scenario()).error


def test_the_key_is_sent_and_never_repeated(start, endpoint, monkeypatch):
    agent = {"url": endpoint.url, "api_key_env": "DESK_ACCESS"}
    with pytest.raises(AgentError, match="set the environment variable DESK_ACCESS"):
        start(agent=agent)
    monkeypatch.setenv("DESK_ACCESS", "made-up-\n0123456789")
    with pytest.raises(AgentError, match="characters that no key has"):
        start(agent=agent)
    monkeypatch.setenv("DESK_ACCESS", "made-up-0123456789")
    endpoint.responses = [(401, b"bad key made-up-0123456789")]
    assert start(agent=agent).converse(scenario()).error.endswith("bad key [DESK_ACCESS]")
    assert endpoint.seen[0][0] == "Bearer made-up-0123456789"


@pytest.mark.parametrize("written", ["bot.py", "specs/desk/bot.py", "-m bot", "-m specs.desk.bot"])
def test_a_command_s_files_are_found_beside_the_spec_or_from_the_root(start, project, written):
    project.write(
        "specs/desk/bot.py", "import json, sys; print(json.dumps({'text': json.load(sys.stdin)['text']}))"
    )
    runner = start(agent={"command": [sys.executable, *written.split()]})
    assert runner.converse(scenario("Héllo $(x)")).reply.text == "Héllo $(x)"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["sh", "-c", 'echo \'{"text": "ok"}\'; echo broke >&2; exit 3'], "exited with status 3: broke"),
        (["echo", "Loading..."], "It sent: Loading..."),
        (["true"], "It sent: nothing"),
        (["no-such-program"], "cannot run the agent's command `no-such-program`"),
    ],
)
def test_a_command_that_fails_is_an_error(start, command, said):
    assert said in start(agent={"command": command}).converse(scenario()).error


def test_a_hung_command_is_ended(start, project):
    runner = start(agent={"command": ["sh", "-c", "echo $$ > pid; exec sleep 600"]}, timeout=1)
    assert "timed out" in runner.converse(scenario()).error
    runner.close()
    with pytest.raises(ProcessLookupError):
        for _ in range(600):
            os.kill(int(project.read("pid")), 0)
            time.sleep(0.05)


def test_a_command_is_not_told_which_test_is_running(start):
    command = ["sh", "-c", 'echo "{\\"text\\": \\"[$PYTEST_CURRENT_TEST]\\"}"']
    assert start(agent={"command": command}).converse(scenario()).reply.text == "[]"
