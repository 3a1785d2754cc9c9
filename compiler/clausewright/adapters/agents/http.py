"""An HTTP endpoint as the agent: each request is one POST."""

import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from clausewright.adapters.agents.protocol import MAX_REPLY_BYTES, ProtocolAgent, excerpt
from clausewright.adapters.models.settings import read_key
from clausewright.adapters.retrying import TransientError, is_transient, with_retries
from clausewright.model.agent import AgentError
from clausewright.model.suite import RemoteAgent


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the key to whichever host it names."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class HttpAgent(ProtocolAgent):
    def __init__(self, config: RemoteAgent) -> None:
        super().__init__(config.max_steps)
        self._url = config.url or ""
        self._opener = build_opener(_NoRedirects)
        self._headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if config.api_key_env:
            self._headers["Authorization"] = f"Bearer {read_key(config.api_key_env)}"

    def exchange(self, body: bytes, deadline: float) -> bytes:
        return with_retries(lambda: self._post(body, deadline), deadline)

    def _post(self, body: bytes, deadline: float) -> bytes:
        post = Request(self._url, body, self._headers)
        try:
            with self._opener.open(post, timeout=max(deadline - time.monotonic(), 0.001)) as response:
                return bytes(response.read(MAX_REPLY_BYTES + 1))
        except HTTPError as error:
            with error:
                fault = f"the agent's endpoint answered {error.code}: {excerpt(error.read(MAX_REPLY_BYTES))}"
            if is_transient(error.code):
                raise TransientError(fault, error.headers.get("Retry-After", "")) from None
            raise AgentError(fault) from None
        except URLError as error:
            raise TransientError(f"cannot reach the agent's endpoint: {error.reason}") from None
        except (HTTPException, ConnectionError) as error:
            raise TransientError(f"the agent's endpoint broke off its reply: {error!r}") from None
