"""Which conversation a wrapped tool's call belongs to. Where that is in doubt, the tool does not run."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from clausewright.model.agent import ToolError

# The harness's process id, for the processes that it or its agent starts.
HARNESS_VARIABLE = "CLAUSEWRIGHT_HARNESS"
_THREAD_OWNER = "_clausewright_owner"


class Tools(Protocol):
    """One conversation's tools."""

    abandoned: bool

    def call(self, tool: str, /, **arguments: Any) -> Any: ...
    def may_run(self, tool: str) -> bool: ...
    def watch(self, tool: str, arguments: dict[str, Any]) -> AbstractContextManager[Callable[[Any], Any]]: ...
    def spoil(self, fault: str) -> None: ...


class _Loading:
    """Owns what the agent's module does, and the threads that it starts, while it is imported."""

    abandoned = False


_owner: ContextVar[Tools | _Loading | None] = ContextVar("clausewright_conversation", default=None)
_live: set[Tools] = set()
_harnesses = 0
_tools_are_wrapped = False
_following_threads = False


def find_tools(tool: str) -> Tools | None:
    """None outside the harness."""
    owner = _current_owner()
    process = os.getpid()
    if not _harnesses and owner is None and HARNESS_VARIABLE not in os.environ:
        return None
    if os.environ.get(HARNESS_VARIABLE, str(process)) != str(process):
        # Not an Exception: if the agent swallowed it, the attempt would be missing from the record.
        raise SystemExit(f"`{tool}` was not run: a wrapped tool cannot be recorded from another process")
    live = list(_live)
    if owner in live:
        return live[live.index(owner)]
    # The main thread runs tests, never the agent, and a thread whose case timed out speaks for no other.
    if threading.current_thread() is not threading.main_thread() and not (owner and owner.abandoned):
        if len(live) == 1:
            return live[0]  # a long-lived thread of the agent's, serving the only case there is
        for tools in live:
            tools.spoil(
                f"`{tool}` was called from a thread that belongs to no case. "
                "Run it with contextvars.copy_context().run, or set `concurrency: 1`"
            )
    raise ToolError(
        f"`{tool}` was not run: it was called under the harness, but not during a case. "
        "A test of the tool itself can call its `__wrapped__`"
    )


def enter(tools: Tools) -> None:
    """Wrapped tools called from this thread, and from what it starts, now go to `tools`."""
    _live.add(tools)
    _owner.set(tools)


def leave(tools: Tools) -> None:
    _live.discard(tools)


@contextmanager
def loading() -> Iterator[None]:
    token = _owner.set(_Loading())
    try:
        yield
    finally:
        _owner.reset(token)


def open_harness() -> None:
    global _harnesses
    _harnesses += 1
    os.environ[HARNESS_VARIABLE] = str(os.getpid())
    _follow_threads()


def close_harness() -> None:
    global _harnesses
    _harnesses -= 1
    if not _harnesses:
        os.environ.pop(HARNESS_VARIABLE, None)


def note_wrapped_tool() -> None:
    global _tools_are_wrapped
    _tools_are_wrapped = True
    _follow_threads()


def _current_owner() -> Any:
    return _owner.get() or getattr(threading.current_thread(), _THREAD_OWNER, None)


def _follow_threads() -> None:
    """Threads and pools do not inherit context variables, so under the harness they are taught to."""
    global _following_threads
    if _following_threads or not (_harnesses and _tools_are_wrapped):
        return
    _following_threads = True
    from concurrent.futures import ThreadPoolExecutor

    start, submit = threading.Thread.start, ThreadPoolExecutor.submit

    def start_for_owner(thread: threading.Thread) -> None:
        setattr(thread, _THREAD_OWNER, _current_owner())
        start(thread)

    def submit_for_owner(pool: ThreadPoolExecutor, work: Any, /, *args: Any, **kwargs: Any) -> Any:
        owner = _current_owner()

        def owned() -> Any:
            token = _owner.set(owner)
            try:
                return work(*args, **kwargs)
            finally:
                _owner.reset(token)

        return submit(pool, owned)

    threading.Thread.start = start_for_owner  # type: ignore[method-assign, assignment]
    ThreadPoolExecutor.submit = submit_for_owner  # type: ignore[method-assign, assignment]
