"""What an agent's own Python does, seen from inside its process."""

import os
import sys
import threading
from collections.abc import Callable, Collection
from types import FrameType
from typing import Any

import clausewright
from clausewright.history.windows import WRITTEN
from clausewright.model.agent import Request
from clausewright.run.digests import file_digest

_INSTALLED = (os.path.join(sys.prefix, ""), os.path.join(clausewright.__path__[0], ""))
_NEVER_THE_AGENTS = {".clausewright", ".git", "__pycache__", "site-packages"}


def within(root: str, path: str) -> str | None:
    """The path from `root`, if it is one of that project's own files."""
    inside = os.path.join(root, "")
    installed = tuple(folder for folder in _INSTALLED if not inside.startswith(folder))
    parts = path.removeprefix(inside).split(os.sep)
    is_own = (
        path.startswith(inside) and not path.startswith(installed) and _NEVER_THE_AGENTS.isdisjoint(parts)
    )
    return "/".join(parts) if is_own else None


def stop_before(actions: Collection[str], root: str, stop: Callable[[str], object]) -> None:
    """Calls `stop` in place of any function of the project that has an action's name.

    The body of a wrapped action never starts, so this one is the agent's own, unless it hands the call on.
    """

    def on_event(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if code.co_name in actions and event == "call" and (path := within(root, code.co_filename)):
            has_request = any(isinstance(value, Request) for value in frame.f_locals.values())
            if not has_request and {"call", code.co_name}.isdisjoint(code.co_names):
                stop(f"it was stopped as it called its own `{code.co_name}` ({path}:{code.co_firstlineno})")

    if actions:
        sys.setprofile(on_event)
        threading.setprofile(on_event)


class FilesUsed:
    """The project's files that this process imports or opens from now on."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._told: set[tuple[str, bool]] = set()
        sys.addaudithook(self._on_event)

    def news(self) -> dict[str, str | None]:
        """A digest of each one that was first read, or first written, since the last call."""
        modules = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        files = {*self._read, *(file for file in modules if isinstance(file, str))}
        new = {(file, file in self._written) for file in files} - self._told
        self._told |= new
        return {
            path: WRITTEN if written else file_digest(self._root, path)
            for file, written in new
            if (path := within(self._root, file))
        }

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            used = self._written if arguments[2] & (os.O_WRONLY | os.O_RDWR) else self._read
            used.add(os.path.abspath(os.fsdecode(arguments[0])))
        elif event == "os.rename":
            self._written.update(os.path.abspath(os.fsdecode(path)) for path in arguments[:2])
