"""A count of finished cases, shown on a terminal while the next test in line waits for its own."""

import os

# The count is drawn after the cursor, which stays where pytest left it, and never wraps.
_SAVE, _RESTORE, _ERASE = "\x1b7\x1b[?7l", "\x1b[?7h\x1b8", "\x1b[K"


class Progress:
    """Make it between tests: during one, pytest has taken the standard output over."""

    def __init__(self) -> None:
        is_terminal = os.isatty(1) and os.environ.get("TERM") != "dumb"
        self._terminal = os.dup(1) if is_terminal else None
        self._is_shown = False

    def show(self, finished: int, total: int) -> None:
        self._write(f"{_SAVE} {finished} of {total} cases finished{_RESTORE}")
        self._is_shown = True

    def erase(self) -> None:
        if self._is_shown:
            self._write(_ERASE)
            self._is_shown = False

    def close(self) -> None:
        if self._terminal is not None:
            os.close(self._terminal)
            self._terminal = None

    def _write(self, text: str) -> None:
        if self._terminal is not None:
            os.write(self._terminal, text.encode())
