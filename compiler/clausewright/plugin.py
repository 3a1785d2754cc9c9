"""The pytest plugin. It loads in every pytest run, so it imports the rest only on finding a suite."""

from typing import TYPE_CHECKING

import pytest

from clausewright.testing.discovery import Discovery

if TYPE_CHECKING:
    from clausewright.testing.running.harness import Harness


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("clausewright")
    group.addoption(
        "--cw-agent",
        metavar="AGENT",
        help="test this agent (module:function, or a URL) instead of suite.yaml's",
    )
    group.addoption("--cw-no-cache", action="store_true", help="neither read nor keep replies and judgments")
    group.addoption("--cw-run-id", metavar="ID", type=_run_id, help="record the run under this id")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "clause(number, kind): the clause of a governing document under test")
    config.pluginmanager.register(Discovery(config), "clausewright-discovery")


@pytest.fixture
def harness(request: pytest.FixtureRequest) -> "Harness":
    """Runs the agent for a test that is marked with a clause."""
    from clausewright.testing.running.harness import harness_for

    return harness_for(request)


def _run_id(text: str) -> str:
    if not text.replace("-", "").isalnum():
        raise pytest.UsageError("--cw-run-id takes letters, digits and hyphens")
    return text
