"""From what suite.yaml says to something that takes a request."""

from collections.abc import Callable

from clausewright.adapters.agents.base import Agent
from clausewright.adapters.agents.python import PythonAgent
from clausewright.adapters.user_code import SpecPackage
from clausewright.model.agent import AgentError
from clausewright.model.suite import RemoteAgent


def open_agent(config: str | RemoteAgent | None, package: SpecPackage, read: Callable[[str], str]) -> Agent:
    if config is None:
        raise AgentError(
            f"no agent is set: add `agent: module:function` to {package.folder}/suite.yaml "
            "and run `clausewright compile`, or use --cw-agent"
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
    from clausewright.adapters.agents.chat import ChatAgent

    return ChatAgent(config, read)
