"""Running the agent on a thread that can be given up on, so that a hang blocks no later case, nor exit."""

import sys
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from queue import Empty, SimpleQueue
from typing import Any

_GRACE = 0.1  # seconds in which an agent that has noticed the deadline itself can clean up


class _Abandoned(BaseException):
    """Raised inside an agent that has run out of time."""


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="clausewright-agent", daemon=True)
        self.jobs: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()
        self.done: SimpleQueue[BaseException | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        try:
            while job := self.jobs.get():
                self.done.put(_failure_of(job))
        except _Abandoned:
            pass

    def abandon(self) -> None:
        self.jobs.put(None)
        exit_without_waiting()

    def interrupt_if_spinning(self) -> None:
        """Python code that spins would slow every later case, where code that waits costs nothing."""
        used = time.process_time()
        self.join(_GRACE)
        spinning = self.is_alive() and time.process_time() - used > _GRACE / 100
        # In Python 3.11, an interrupt that stays undelivered hangs any thread under a debugger or coverage.
        if spinning and sys.implementation.name == "cpython" and sys.gettrace() is None:
            import ctypes

            thread = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Abandoned))


class Workers:
    """Threads are reused: starting one costs more than an instant agent's whole case."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []

    def run(self, job: Callable[[], Any], deadline: float) -> BaseException | None:
        """What the job raised, if anything. Raises TimeoutError if it has not ended by the deadline."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = _Worker()
        context = copy_context()
        worker.jobs.put(lambda: context.run(job))
        try:
            failure = worker.done.get(timeout=min(max(deadline - time.monotonic(), 0), threading.TIMEOUT_MAX))
        except Empty:
            worker.abandon()
            worker.interrupt_if_spinning()
            raise TimeoutError from None
        except BaseException:
            worker.abandon()
            raise
        self._idle.append(worker)
        return failure

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for worker in idle:
            worker.jobs.put(None)


def _failure_of(job: Callable[[], Any]) -> BaseException | None:
    try:
        job()
    except BaseException as error:
        return error
    return None


@cache
def exit_without_waiting() -> None:
    """Python joins every pool's threads at exit, daemon or not, and an abandoned agent's may never end."""
    from concurrent.futures import thread as pools

    def forget() -> None:
        joined: Any = pools._threads_queues
        for thread in [thread for thread in joined if thread.daemon]:
            del joined[thread]

    threading._register_atexit(forget)  # type: ignore[attr-defined]
