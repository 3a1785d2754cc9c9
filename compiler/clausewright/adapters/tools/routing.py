"""Which conversation a wrapped tool's call belongs to. Where that is in doubt, the tool does not run."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from clausewright.adapters.tools.origins import ORIGIN, follow_threads
from clausewright.model.agent import ToolError

# The harness's process id, which the processes that it or its agent starts inherit.
HARNESS_VARIABLE = "CLAUSEWRIGHT_HARNESS"


class Tools(Protocol):
    """One conversation's tools."""

    abandoned: bool

    def call(self, tool: str, /, **arguments: Any) -> Any: ...
    def is_read_only(self, tool: str) -> bool: ...
    def may_run(self, tool: str) -> bool: ...
    def watch(self, tool: str, arguments: dict[str, Any]) -> AbstractContextManager[Callable[[Any], Any]]: ...
    def spoil(self, fault: str) -> None: ...


_owner: ContextVar[Tools | None] = ContextVar("clausewright_conversation", default=None)
# Set where a harness has closed. The agent's threads may outlast it, and they never get this.
_released = ContextVar("clausewright_released", default=False)
_running: set[Tools] = set()
_latest: Tools | None = None  # the conversation that began last
_harness_process: str | None = None
_open_harnesses = 0


def open_harness() -> None:
    global _harness_process, _open_harnesses
    _harness_process = os.environ[HARNESS_VARIABLE] = str(os.getpid())
    _open_harnesses += 1
    _released.set(False)
    follow_threads()


def close_harness() -> None:
    """Once the last has closed, the caller's own code runs wrapped tools for real again."""
    global _open_harnesses, _latest
    _open_harnesses -= 1
    if not _open_harnesses:
        os.environ.pop(HARNESS_VARIABLE, None)
        _released.set(True)
        _latest = None


@contextmanager
def serving(tools: Tools) -> Iterator[None]:
    """Wrapped tools that are called in this context, or in a copy of it, go to `tools`."""
    global _latest
    owner_token, origin_token = _owner.set(tools), ORIGIN.set(tools)
    _running.add(tools)
    _latest = tools
    try:
        yield
    finally:
        _running.discard(tools)
        _owner.reset(owner_token)
        ORIGIN.reset(origin_token)


def find_tools(tool: str) -> Tools | None:
    """None outside the harness."""
    harness, owner = _harness_process or os.environ.get(HARNESS_VARIABLE), _owner.get()
    if harness is None or (_released.get() and not _open_harnesses and owner is None):
        return None
    if harness != str(os.getpid()):
        # Not an Exception: if the agent swallowed it, the attempt would be missing from the record.
        raise SystemExit(f"`{tool}` was not run: a wrapped tool cannot be recorded from another process")
    running = list(_running)
    if owner and (owner in running or owner.abandoned or not running):
        return owner
    on_main_thread = (
        threading.current_thread() is threading.main_thread()
    )  # which runs tests, never the agent
    if not on_main_thread and (tools := _for_background_call(tool, running)):
        return tools
    raise ToolError(
        f"`{tool}` was not run: it was called under the harness, but not during a case. "
        "A test of the tool itself can call its `__wrapped__`"
    )


def _for_background_call(tool: str, running: list[Tools]) -> Tools | None:
    """For a thread or a task that does not carry the context of a running conversation."""
    origin: Tools | None = ORIGIN.get()
    if origin and origin not in running and not origin.is_read_only(tool):
        # It is acting late, or it is a worker that serves later cases too. Nothing shows which, and a
        # late action would go unnoticed in a case that allows it.
        for tools in running:
            tools.spoil(
                f"`{tool}` was called by a thread or task that an earlier case left running. If that is a "
                "worker for every case, run each of its jobs in the caller's contextvars.copy_context()"
            )
        return origin
    if not running:
        return _latest  # whose record must show that the agent acted after replying
    if len(running) == 1:
        return running[0]
    for tools in running:
        tools.spoil(
            f"`{tool}` was called from a thread of the agent's own while it was busy with several cases. "
            "Set `concurrency: 1`, or run the thread's work in contextvars.copy_context().run"
        )
    return None
