"""A count of finished cases, shown on a terminal while the next test in line waits for its own."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# The count is drawn after the cursor, which stays where pytest left it, and never wraps.
_SAVE, _RESTORE, _ERASE = "\x1b7\x1b[?7l", "\x1b[?7h\x1b8", "\x1b[K"


class Progress:
    def __init__(self) -> None:
        self.total = 0
        self._done = 0
        self._terminal: int | None = None
        self._waiting = False
        self._lock = threading.Lock()

    def attach(self) -> None:
        """Call it between tests: during one, pytest has taken the standard output over."""
        if os.isatty(1) and os.environ.get("TERM") != "dumb":
            self._terminal = os.dup(1)

    def advance(self, *_: object) -> None:
        with self._lock:
            self._done += 1
            self._draw()

    @contextmanager
    def shown(self) -> Iterator[None]:
        self._wait(True)
        try:
            yield
        finally:
            self._wait(False)

    def close(self) -> None:
        with self._lock:
            if self._terminal is not None:
                os.close(self._terminal)
                self._terminal = None

    def _wait(self, waiting: bool) -> None:
        with self._lock:
            self._waiting = waiting
            self._draw()
            if not waiting:
                self._write(_ERASE)

    def _draw(self) -> None:
        if self._waiting:
            self._write(f"{_SAVE} {self._done} of {self.total} cases finished{_RESTORE}")

    def _write(self, text: str) -> None:
        if self._terminal is not None and self.total:
            os.write(self._terminal, text.encode())
