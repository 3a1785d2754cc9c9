"""Trying a request again, a bounded number of times and under one deadline."""

import random
import re
import time
from collections.abc import Callable

from clausewright.model.agent import AgentError

ATTEMPTS = 4
FIRST_WAIT = 0.5  # seconds, doubled after each attempt


class TransientError(Exception):
    """A fault that may clear, with the server's Retry-After header if it sent one."""

    def __init__(self, message: str, retry_after: str = "") -> None:
        super().__init__(message)
        self.wait = float(retry_after) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after) else None


def is_transient(status: int) -> bool:
    return status in (408, 409, 429) or status >= 500


def with_retries(send: Callable[[], bytes], deadline: float) -> bytes:
    """The deadline, on the clock of time.monotonic, covers every attempt and every wait between them."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return send()
        except TransientError as fault:
            if attempt == ATTEMPTS:
                raise AgentError(f"{fault} (gave up after {ATTEMPTS} attempts)") from None
            wait = fault.wait or FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(0.75, 1)
            if time.monotonic() + wait >= deadline:
                raise AgentError(f"{fault} (no time is left to try again)") from None
            time.sleep(wait)
