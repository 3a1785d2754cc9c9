"""What tests import: every check, and the harness's types. The hooks that run a suite are in here too."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clausewright.checks import *  # noqa: F403
    from clausewright.testing.running.harness import AgentReply as AgentReply
    from clausewright.testing.running.harness import Harness as Harness

# The checks, then whatever their reprs name. Every pytest run imports this package, so none loads early.
_HOMES = (
    "clausewright.checks",
    "clausewright.model.cases",
    "clausewright.model.conditions",
    "clausewright.model.properties",
    "clausewright.checks.properties",
    "clausewright.testing.running.harness",
    "decimal",
)


def __getattr__(name: str) -> object:
    if name == "datetime":
        return import_module(name)
    if name[:1].isupper():
        for home in map(import_module, _HOMES):
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
