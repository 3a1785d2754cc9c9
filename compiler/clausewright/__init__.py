"""Compile an agent's governing document into a pytest suite and a traceability matrix."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from clausewright.adapters.tools.wrapper import tool
    from clausewright.model.agent import Approval, Reply, Request, ToolError

__all__ = ["Approval", "Reply", "Request", "ToolError", "tool"]

# Every pytest run and every commit imports this package, so its names load on first use.
_HOMES = dict.fromkeys(__all__, "clausewright.model.agent") | {"tool": "clausewright.adapters.tools.wrapper"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'clausewright' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
