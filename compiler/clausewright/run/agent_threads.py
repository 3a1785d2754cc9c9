"""Running the agent on a thread that can be given up on, so that a hang blocks no later case, nor exit."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from queue import Empty, SimpleQueue

from clausewright.run.hangs import OutOfTime, exit_without_waiting, stop_if_spinning


class _AgentThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="clausewright-agent", daemon=True)
        self.jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.failures: SimpleQueue[BaseException | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        with suppress(OutOfTime):
            while job := self.jobs.get():
                try:
                    job()
                    self.failures.put(None)
                except BaseException as error:
                    self.failures.put(error)


class AgentThreads:
    """Threads are reused: starting one costs more than an instant agent's whole case."""

    def __init__(self) -> None:
        self._idle: list[_AgentThread] = []

    def run(self, job: Callable[[], object], deadline: float) -> BaseException | None:
        """What the job raised, if anything. A job that has not ended by the deadline gets a TimeoutError."""
        try:
            thread = self._idle.pop()
        except IndexError:
            thread = _AgentThread()
        context = copy_context()
        thread.jobs.put(lambda: context.run(job))
        try:
            failure = thread.failures.get(timeout=max(deadline - time.monotonic(), 0))
        except BaseException as error:
            thread.jobs.put(None)
            exit_without_waiting()
            if not isinstance(error, Empty):
                raise
            stop_if_spinning(thread)
            return TimeoutError()
        self._idle.append(thread)
        return failure

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for thread in idle:
            thread.jobs.put(None)
