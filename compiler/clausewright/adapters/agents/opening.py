"""From what suite.yaml says to something that takes a request."""

from collections.abc import Callable
from typing import Any

from clausewright.adapters.agents.python import PythonAgent
from clausewright.adapters.user_code import SpecPackage
from clausewright.model.agent import AgentError, Request
from clausewright.model.suite import RemoteAgent

Agent = Callable[[Request], Any]  # and it may have a `close`


def open_agent(config: str | RemoteAgent | None, package: SpecPackage, read: Callable[[str], str]) -> Agent:
    if config is None:
        raise AgentError(
            f"no agent is set: add `agent: module:function` to {package.folder}/suite.yaml, or use --cw-agent"
        )
    if isinstance(config, str):
        if not config.startswith(("http://", "https://")):
            return PythonAgent(package, config)
        config = RemoteAgent(url=config)
    if config.command:
        from clausewright.adapters.agents.command import CommandAgent

        return CommandAgent(config, package.root, package.path)
    if config.url:
        from clausewright.adapters.agents.http import HttpAgent

        return HttpAgent(config)
    from clausewright.adapters.agents.chat import chat_agent

    return chat_agent(config, read)
