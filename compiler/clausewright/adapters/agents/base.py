"""What the harness needs of every kind of agent."""

from typing import Any

from clausewright.model.agent import Request


class Agent:
    def __call__(self, request: Request) -> Any:
        """The reply to one user turn, not yet checked."""
        raise NotImplementedError

    def has_pending_tasks(self, deadline: float) -> bool:
        """Whether work that is on no thread of the agent's own could still call a tool."""
        return False

    def close(self) -> None:
        """Ends whatever was started in order to reach it."""
