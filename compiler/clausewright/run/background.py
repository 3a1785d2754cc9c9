"""Waiting for what an agent left running when it replied, since that may still call a tool."""

import sys
import threading
import time

from clausewright.adapters.agents.base import Agent

_LONGEST_WAIT = 1.0
_POLL_SECONDS = 0.003
_IDLE_POOL_THREAD = ("concurrent.futures.thread", "_worker")  # the function in which it waits for a job


class Background:
    """Make it once the agent is imported: threads that are busy by then are not waited for."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._earlier_threads = _busy_threads()

    def wait(self) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT
        # One look could miss work that is passing from a task to a thread, or waiting for a pool to wake.
        quiet_looks = 0
        while quiet_looks < 2 and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            is_busy = self._agent.has_pending_tasks(deadline) or _busy_threads() - self._earlier_threads
            quiet_looks = 0 if is_busy else quiet_looks + 1


def _busy_threads() -> set[threading.Thread]:
    others = (thread for thread in threading.enumerate() if not thread.name.startswith("clausewright-"))
    return set(filter(_is_busy, others))


def _is_busy(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    if frame is None:
        return thread.ident is None  # it is about to start, or else it runs no Python
    return (frame.f_globals.get("__name__"), frame.f_code.co_name) != _IDLE_POOL_THREAD
