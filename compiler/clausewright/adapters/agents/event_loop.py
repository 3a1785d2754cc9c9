"""The one event loop on which every async agent runs, so that a client made once serves every case."""

import asyncio
import threading
import time
from collections.abc import Awaitable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_STUCK_AFTER = 1.0  # seconds for which the loop may ignore a callback once a case has timed out


class SharedLoop:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._deadlines: dict[Future[Any], float] = {}

    def wait_for(self, work: Awaitable[Any], deadline: float) -> Any:
        with self._lock:
            future = asyncio.run_coroutine_threadsafe(_contained(work), self._working_loop())
            self._deadlines[future] = deadline
        try:
            value, error = future.result(max(deadline - time.monotonic(), 0))
        except BaseException:
            future.cancel()
            raise
        with self._lock:
            self._deadlines.pop(future, None)
        if error:
            raise error
        return value

    def has_pending_work(self, deadline: float) -> bool:
        """The loop is asked on its own thread. If it has not answered by the deadline, it is busy."""
        if (loop := self._loop) is None:
            return False
        answer: Future[bool] = Future()
        loop.call_soon_threadsafe(lambda: answer.set_result(_has_work(loop)))
        try:
            return answer.result(deadline - time.monotonic())
        except TimeoutError:
            return True

    def _working_loop(self) -> asyncio.AbstractEventLoop:
        """The shared loop, or a new one if an agent that ran out of time is blocking it."""
        now = time.monotonic()
        overdue = [future for future, deadline in self._deadlines.items() if deadline <= now]
        for future in overdue:
            del self._deadlines[future]
        if self._loop is None or (overdue and not _responds(self._loop)):
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=_serve, args=(self._loop,), name="clausewright-loop", daemon=True).start()
        return self._loop


async def _contained(work: Awaitable[Any]) -> tuple[Any, BaseException | None]:
    try:
        return await work, None
    except BaseException as error:
        return None, error


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    while True:
        # asyncio lets these two out of a task that the agent started, and stops the loop.
        with suppress(SystemExit, KeyboardInterrupt):
            loop.run_forever()


def _has_work(loop: asyncio.AbstractEventLoop) -> bool:
    """A task, or a timer. asyncio has no public list of timers, and another kind of loop has none at all."""
    timers = getattr(loop, "_scheduled", None)
    return timers is None or bool(asyncio.all_tasks(loop)) or not all(each.cancelled() for each in timers)


def _responds(loop: asyncio.AbstractEventLoop) -> bool:
    answered = threading.Event()
    loop.call_soon_threadsafe(answered.set)
    return answered.wait(_STUCK_AFTER)


LOOP = SharedLoop()
