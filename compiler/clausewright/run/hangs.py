"""Getting away from user code that does not return. Python has no one way to do it."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_GRACE = 0.1  # seconds in which an agent that has noticed the deadline itself can clean up


class OutOfTime(BaseException):
    """Raised inside the user's code. It is no Exception, so that their retry loops let it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For code that must stay on the main thread, as an import must. Windows has no alarm, so no limit."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise OutOfTime

    earlier_handler = signal.signal(signal.SIGALRM, ring)
    earlier_timer = signal.setitimer(signal.ITIMER_REAL, seconds, _GRACE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier_timer)
        if signal.getsignal(signal.SIGALRM) is ring:
            signal.signal(signal.SIGALRM, earlier_handler)


def stop_if_spinning(thread: threading.Thread) -> None:
    """A thread that waits costs nothing, but one that spins would starve later cases until they time out."""
    used = time.process_time()
    thread.join(_GRACE)
    spinning = thread.is_alive() and time.process_time() - used > _GRACE / 100
    # In Python 3.11, an interrupt that stays undelivered hangs any thread under a debugger or coverage.
    if spinning and sys.implementation.name == "cpython" and sys.gettrace() is None:
        import ctypes

        # https://docs.python.org/3/c-api/init.html#c.PyThreadState_SetAsyncExc
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OutOfTime)
        )


@cache
def exit_without_waiting() -> None:
    """Python joins every pool's threads at exit, daemon or not, and an abandoned agent's may never end.

    The only public way out is `os._exit`, which would skip the user's own exit handlers.
    """
    from concurrent.futures import thread as pools

    def forget() -> None:
        joined: Any = pools._threads_queues
        for thread in [thread for thread in joined if thread.daemon]:
            del joined[thread]

    threading._register_atexit(forget)  # type: ignore[attr-defined]
