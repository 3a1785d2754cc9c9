"""Doing one piece of a large compile on another core."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

_First = TypeVar("_First")
_Second = TypeVar("_Second")


def both(
    first: Callable[[], _First], second: Callable[[], _Second], *, large: bool
) -> tuple[_First, _Second]:
    """The two results. `first` may run in a copy of this process, so it must change nothing."""
    if not (large and _can_fork()):
        return first(), second()
    from multiprocessing import get_context

    context = get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send_first() -> None:
        receiver.close()  # or this would wait for ever, should the parent be killed
        with suppress(BaseException):  # the parent then does the work, and reports what goes wrong
            sender.send(first())

    copy = context.Process(target=send_first)
    try:
        copy.start()
    except (OSError, AssertionError):  # out of processes, or in a daemon, which may have no children
        return first(), second()
    sender.close()
    try:
        result = second()
        with suppress(EOFError, OSError):
            return receiver.recv(), result
        return first(), result
    finally:
        copy.kill()


def _can_fork() -> bool:
    """Forking is unsafe on macOS, and anywhere beside another thread."""
    if sys.platform != "linux":
        return False
    return len(os.sched_getaffinity(0)) > 1 and threading.active_count() == 1
