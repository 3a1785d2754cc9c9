import sys
import time

import pytest

from clausewright.adapters.models.client import ModelClient
from clausewright.adapters.models.questions import Question
from clausewright.adapters.models.settings import access, sampling
from clausewright.adapters.retrying import ATTEMPTS
from clausewright.model.agent import AgentError
from clausewright.model.suite import Model
from tests.model_server import HANGS_UP, PROVIDERS, TRICKLES, Fails, ModelServer, Says

pytestmark = pytest.mark.parametrize("provider", PROVIDERS)
KEY = "made-up-key-0123456789"


def ask(server, provider, seconds=60, **settings):
    client = ModelClient(Model(**server.settings(provider) | settings))
    return client.ask(Question("Be brief.", [{"role": "user", "content": "Hi"}]), time.monotonic() + seconds)


def test_a_local_server_needs_no_key_and_gets_pinned_sampling(provider):
    with ModelServer(Says("Hello")) as server:
        completion = ask(server, provider, max_tokens=50)
    assert (completion.text, completion.model) == ("Hello", "stand-in-2027")
    (seen,) = server.seen
    assert (seen.system, seen.last_text) == ("Be brief.", "Hi")
    assert (seen.body["temperature"], seen.body["max_tokens"]) == (0, 50)
    assert seen.body.get("seed") == {"openai": 0, "anthropic": None}[provider]
    assert not {"authorization", "x-api-key"} & seen.headers.keys()


def test_null_sends_no_temperature_or_seed(provider):
    with ModelServer(Says("Hello")) as server:
        ask(server, provider, temperature=None, seed=None)
    assert not {"temperature", "seed"} & server.seen[0].body.keys()


def test_what_is_recorded_as_sampling_is_what_is_sent(provider, monkeypatch):
    with ModelServer(Says("Hello")) as server:
        monkeypatch.setenv(f"{provider}_BASE_URL".upper(), server.url(provider))
        ask(server, provider, base_url=None)
    sent = {name.replace("_completion", ""): value for name, value in server.seen[0].body.items()}
    sent = {name: sent[name] for name in ("temperature", "seed", "max_tokens") if name in sent}
    assert sent == sampling(Model(provider, "stand-in"))


@pytest.mark.parametrize("fault", [Fails(429), Fails(500), Fails(529), HANGS_UP])
def test_a_passing_fault_is_retried_a_bounded_number_of_times(provider, fault):
    with ModelServer(fault, fault, Says("Hello")) as server:
        assert ask(server, provider).text == "Hello"
    with ModelServer(fault) as server, pytest.raises(AgentError, match="gave up after 4 attempts"):
        ask(server, provider)
    assert len(server.seen) == ATTEMPTS


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Fails(429, {"error": {"code": "insufficient_quota", "message": "Pay up"}}), "quota is exhausted"),
        (Fails(400, "Your credit balance is too low"), "quota is exhausted"),
        (Fails(429, headers={"retry-after": "3600"}), "no time is left"),
        (Fails(500, headers={"x-should-retry": "false"}), "HTTP 500"),
        (Fails(400, "the prompt is too long"), "HTTP 400: the prompt is too long"),
        (Fails(400, "temperature is not supported"), "temperature: null"),
        (Fails(401), "name one with `api_key_env`"),
        (Fails(307, headers={"location": "/elsewhere"}), "HTTP 307"),
        (Fails(200, b"<html>"), "check `base_url`"),
        (Fails(200, {"choices": [], "content": None}), "check `base_url`"),
        (Says("The rate is", ending="cut off"), 'cut off.*It began: "The rate is"'),
        (Says("No.", ending="refusal"), "refused"),
    ],
)
def test_a_lasting_fault_is_an_error_at_once(provider, step, message):
    with ModelServer(step) as server, pytest.raises(AgentError, match=message):
        ask(server, provider)
    assert len(server.seen) == 1


def test_a_reply_that_trickles_cannot_outlast_the_deadline(provider):
    with ModelServer(TRICKLES) as server, pytest.raises(AgentError, match="timed out"):
        ask(server, provider, seconds=0.3)


def test_the_providers_credentials_do_not_go_to_another_server(provider, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{provider}_{name}".upper(), KEY)
    monkeypatch.setenv(f"{provider}_CUSTOM_HEADERS".upper(), f"Authorization: {KEY}\nX-Gateway: {KEY}")
    monkeypatch.setenv("LOCAL_KEY", " the-local-key\n")
    with ModelServer(Says("Hello")) as server:
        ask(server, provider)
        ask(server, provider, api_key_env="LOCAL_KEY")
    assert KEY not in str(server.seen)
    assert "the-local-key" in str(server.seen[1].headers)


def test_the_providers_key_goes_where_the_same_environment_points(provider, monkeypatch):
    with ModelServer(Says("Hello")) as server:
        monkeypatch.setenv(f"{provider}_API_KEY".upper(), KEY)
        monkeypatch.setenv(f"{provider}_BASE_URL".upper(), server.url(provider))
        ask(server, provider, base_url=None)
    assert KEY in str(server.seen[0].headers)


@pytest.mark.parametrize("step", [Fails(403, f"{KEY} is banned"), Fails(401, f"Wrong key {KEY[:12]}***")])
def test_no_message_holds_the_key(provider, step, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    with ModelServer(step) as server, pytest.raises(AgentError, match="MY_KEY") as raised:
        ask(server, provider, api_key_env="MY_KEY")
    assert KEY[:12] not in str(raised.value)
    assert raised.value.__cause__ is None


def test_a_missing_key_is_named(provider, monkeypatch):
    with pytest.raises(AgentError, match="set the environment variable ABSENT_KEY"):
        access(Model(provider, "any", api_key_env="ABSENT_KEY"))
    monkeypatch.delenv(f"{provider}_BASE_URL".upper())
    with pytest.raises(AgentError, match=f"{provider.upper()}_API_KEY"):
        access(Model(provider, "any"))  # works out the settings, and makes no client


def test_a_missing_sdk_names_the_extra(provider, monkeypatch):
    monkeypatch.delitem(sys.modules, f"clausewright.adapters.models.{provider}_protocol", raising=False)
    monkeypatch.setitem(sys.modules, provider, None)
    with pytest.raises(AgentError, match=rf"clausewright\[{provider}\]"):
        ModelClient(Model(provider, "any", "http://127.0.0.1:9"))
