"""Which conversation started the thread, or the pool's job, that is running.

Python hands no context to either, and has no hook for it, so the two ways to start one are patched.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from threading import Thread
from typing import Any

ORIGIN: ContextVar[Any] = ContextVar("clausewright_origin", default=None)


@cache
def follow_threads() -> None:
    """From now on, threads and jobs inherit ORIGIN, and no other context variable."""
    from concurrent.futures import ThreadPoolExecutor

    real_start, real_submit = Thread.start, ThreadPoolExecutor.submit

    def start(thread: Thread) -> None:
        if origin := ORIGIN.get():
            thread.run = partial(_run_for, origin, thread.run)  # type: ignore[method-assign]
        real_start(thread)

    def submit(pool: ThreadPoolExecutor, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return real_submit(pool, partial(_run_for, ORIGIN.get(), job), *args, **kwargs)

    Thread.start = start  # type: ignore[assignment]
    ThreadPoolExecutor.submit = submit  # type: ignore[assignment]


def _run_for(origin: object, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    ORIGIN.set(origin)
    return work(*args, **kwargs)
