"""An HTTP endpoint as the agent: each request is one POST."""

import os
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from clausewright.adapters.agents_protocol import MAX_REPLY_BYTES, ProtocolAgent, excerpt
from clausewright.model.agent import AgentError
from clausewright.model.suite import RemoteAgent

ATTEMPTS = 3
FIRST_PAUSE = 0.25  # seconds; it doubles


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the key to whichever host it names."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class HttpAgent(ProtocolAgent):
    def __init__(self, config: RemoteAgent) -> None:
        super().__init__(config.max_steps)
        self._url = config.url or ""
        if not self._url.startswith(("http://", "https://")):
            raise AgentError("the agent's `url` must start with http:// or https://")
        self._opener = build_opener(_NoRedirects)
        self._headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if config.api_key_env:
            key = os.environ.get(config.api_key_env, "").strip()
            if not key:
                raise AgentError(f"{config.api_key_env}, which `api_key_env` names, is not set")
            self._headers["Authorization"] = f"Bearer {key}"

    def exchange(self, body: bytes, deadline: float) -> bytes:
        for attempt in range(1, ATTEMPTS + 1):
            pause = FIRST_PAUSE * 2 ** (attempt - 1)
            try:
                return self._post(body, deadline)
            except HTTPError as error:
                with error:
                    fault = (
                        f"the agent's endpoint answered {error.code}: {excerpt(error.read(MAX_REPLY_BYTES))}"
                    )
                if error.code != 429 and error.code < 500:
                    break
                asked = error.headers.get("Retry-After", "")
                pause = int(asked) if asked.isdecimal() else pause
            except URLError as error:
                fault = f"cannot reach the agent's endpoint: {error.reason}"
            except (HTTPException, ConnectionError) as error:
                fault = f"the agent's endpoint broke off its reply: {error!r}"
            if attempt == ATTEMPTS or time.monotonic() + pause >= deadline:
                break
            time.sleep(pause)
        raise AgentError(fault + f" (after {attempt} attempts)" * (attempt > 1))

    def _post(self, body: bytes, deadline: float) -> bytes:
        post = Request(self._url, body, self._headers)
        with self._opener.open(post, timeout=max(deadline - time.monotonic(), 0.001)) as response:
            return bytes(response.read(MAX_REPLY_BYTES + 1))
