"""The one way to ask a model, for the chat agent and the judge. Every failure is an AgentError."""

import re
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from typing import Any

import msgspec

from clausewright.adapters.models.questions import Completion, Question
from clausewright.adapters.models.settings import access
from clausewright.adapters.retrying import TransientError, is_transient, with_retries
from clausewright.model.agent import AgentError
from clausewright.model.suite import Model

_NO_CREDIT = re.compile(
    r"insufficient_quota|billing_(not_active|error|hard_limit)|credit balance|spend.limit"
)
_PROTOCOL_HEADERS = (
    "host",
    "accept",
    "connection",
    "content-",
    "user-agent",
    "anthropic-version",
    "x-stainless-raw-response",
)


class ModelClient:
    """Safe to share between threads."""

    def __init__(self, config: Model) -> None:
        self._config = config
        self._access = access(config)
        try:
            self._protocol = import_module(f"clausewright.adapters.models.{config.provider}_protocol")
        except ImportError as error:
            install = f"pip install 'clausewright[{config.provider}]'"
            raise AgentError(f"the {config.provider} SDK cannot be imported ({error}): {install}") from None
        hooks = {"request": [self._keep_back_credentials]}
        try:
            self._client = self._protocol.Client(
                base_url=self._access.url,
                api_key=self._access.key or "none",  # or the SDK would go looking for one
                max_retries=0,  # its own retries know nothing of a deadline or of an exhausted quota
                http_client=self._protocol.sdk.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
            )
        except Exception as error:
            raise AgentError(self._one_line(f"the {config.provider} SDK cannot be set up: {error}")) from None

    def ask(self, question: Question, deadline: float) -> Completion:
        body = with_retries(lambda: self._send_by(question, deadline), deadline)
        try:
            completion: Completion = self._protocol.read(self._masked(body.decode(errors="replace")))
        except (msgspec.DecodeError, RecursionError) as error:
            fault = f"the server's reply is not in {self._config.provider}'s format ({error})"
            raise AgentError(f"{self._one_line(fault)}: check `base_url`") from None
        return completion

    def _send_by(self, question: Question, deadline: float) -> bytes:
        """In a thread, since the SDK's time-out is for each read, and a trickling reply would outlast it."""
        seconds = deadline - time.monotonic()
        sent: Future[bytes] = Future()

        def send() -> None:
            try:
                sent.set_result(self._protocol.send(self._client, self._config, question, seconds))
            except Exception as error:
                sent.set_exception(self._explain(error))

        if seconds > 0:
            threading.Thread(target=send, daemon=True).start()
        try:
            return sent.result(seconds)
        except TimeoutError:
            raise AgentError("the model timed out: it gave no reply in time (`timeout`)") from None

    def _explain(self, error: Any) -> Exception:
        sdk = self._protocol.sdk
        if isinstance(error, sdk.APITimeoutError):
            return TimeoutError()
        if isinstance(error, sdk.APIConnectionError):
            host = self._client.base_url.netloc.decode()
            return TransientError(self._one_line(f"cannot reach {host}: {error.__cause__ or error}"))
        if not isinstance(error, sdk.APIStatusError):
            return AgentError(
                self._one_line(f"the request could not be made: {type(error).__name__}: {error}")
            )
        status, said = error.status_code, error.response.text
        if status == 401:  # Its body is left out, since providers quote part of the key in it.
            check = (
                f"check {self._access.key_variable}" if self._access.key else "name one with `api_key_env`"
            )
            return AgentError(f"the server wants a valid key (HTTP 401): {check}")
        detail = self._one_line(_message_in(said))
        if status == 402 or _NO_CREDIT.search(said):
            return AgentError(f"the quota is exhausted (HTTP {status}): {detail}")
        message = f"the server answered HTTP {status}: {detail}"
        headers = error.response.headers
        if is_transient(status) and headers.get("x-should-retry") != "false":
            return TransientError(message, headers.get("retry-after", ""))
        if status == 400 and "temperature" in detail:
            message += " Set `temperature: null` to send none."
        return AgentError(message)

    def _keep_back_credentials(self, request: Any) -> None:
        """The SDKs add organisations and custom headers from the environment, whatever the address."""
        if not self._access.is_trusted:
            for name in [name for name in request.headers if not name.startswith(_PROTOCOL_HEADERS)]:
                del request.headers[name]
            request.headers.update(self._protocol.key_header(self._access.key) if self._access.key else {})

    def _masked(self, text: str) -> str:
        key = self._access.key
        # A very short key is a placeholder such as `none`, and masking it would garble replies.
        return text.replace(key, f"[{self._access.key_variable}]") if key and len(key) >= 8 else text

    def _one_line(self, text: str) -> str:
        return " ".join(self._masked(text).split())[:400]


def _message_in(body: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(msgspec.json.decode(body)["error"]["message"])
    return body
