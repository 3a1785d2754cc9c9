"""A Python function as the agent."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.user_code import SpecPackage
from clausewright.model.agent import AgentError, Request

if TYPE_CHECKING:
    from clausewright.adapters.agents.event_loop import SharedLoop


class PythonAgent(Agent):
    def __init__(self, package: SpecPackage, reference: str) -> None:
        self._function: Callable[[Request], Any] = package.load(reference)
        self._loop: SharedLoop | None = None
        if not callable(self._function):
            raise AgentError(f"`{reference}` is a {type(self._function).__name__}, not a function")

    def __call__(self, request: Request) -> Any:
        reply = self._function(request)
        if not isinstance(reply, Awaitable):
            return reply
        from clausewright.adapters.agents.event_loop import LOOP  # asyncio is slow to import

        self._loop = LOOP
        return LOOP.wait_for(reply, request.deadline)

    def has_pending_tasks(self, deadline: float) -> bool:
        return self._loop is not None and self._loop.has_pending_work(deadline)
