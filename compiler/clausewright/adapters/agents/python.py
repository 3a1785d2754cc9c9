"""A Python function as the agent."""

from collections.abc import Awaitable, Callable
from typing import Any

from clausewright.adapters.user_code import SpecPackage
from clausewright.model.agent import AgentError, Request


class PythonAgent:
    def __init__(self, package: SpecPackage, reference: str) -> None:
        self._function: Callable[[Request], Any] = package.load(reference)
        if not callable(self._function):
            raise AgentError(f"`{reference}` is a {type(self._function).__name__}, not a function")

    def __call__(self, request: Request) -> Any:
        reply = self._function(request)
        if not isinstance(reply, Awaitable):
            return reply
        from clausewright.adapters.agents.event_loop import LOOP  # asyncio is slow to import

        return LOOP.wait_for(reply, request.deadline)
