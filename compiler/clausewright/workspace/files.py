"""A read-only view of a project. Paths are relative to its root, with forward slashes."""

import os
import posixpath
from stat import S_ISREG
from typing import Protocol

from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.workspace.problems import NOT_UTF8, OUTSIDE_PROJECT, UNREADABLE_FILE

MAX_INPUT_BYTES = 64 * 2**20
# How a broken link is listed. Whoever looks for either is then told that it is broken.
FILE_OR_FOLDER = ("", "/")


class Files(Protocol):
    def read(self, path: str) -> bytes | None:
        """None where there is no such file. Raises DiagnosticError where there is one that cannot be read."""

    def names(self, folder: str) -> list[str]:
        """What the folder holds, sorted. A folder's name ends in a slash."""


class DiskFiles:
    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = os.path.realpath(root)

    def locate(self, path: str) -> str:
        """Where a path leads once links are followed, which must be inside the project."""
        written = os.path.join(self.root, path)
        real = os.path.realpath(written)
        if not os.path.join(real, "").startswith(os.path.join(self.root, "")):
            raise leads_outside(path)
        if real != written and os.path.islink(written) and not os.path.lexists(real):
            raise leads_nowhere(path)
        return real

    def read(self, path: str) -> bytes | None:
        real = self.locate(path)
        try:
            if not S_ISREG(os.stat(real).st_mode):
                return None
            with open(real, "rb") as file:
                return file.read()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise unreadable(path, error.strerror) from error

    def names(self, folder: str) -> list[str]:
        try:
            with os.scandir(self.locate(folder)) as entries:
                return sorted(entry.name + end for entry in entries for end in _endings(entry))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise unreadable(folder, error.strerror) from error


def _endings(entry: os.DirEntry[str]) -> tuple[str, ...]:
    if entry.is_symlink() and not os.path.exists(entry):
        return FILE_OR_FOLDER
    return ("/",) if entry.is_dir() else ("",)


def leads_nowhere(path: str) -> DiagnosticError:
    return unreadable(path, "it is a link to nothing", "Mend the link, or remove it.")


def leads_outside(path: str) -> DiagnosticError:
    fix = "Replace the link with a copy of what it leads to."
    return DiagnosticError(OUTSIDE_PROJECT.at(Place(path), f"{path} leads outside the project", fix))


def unreadable(path: str, why: str | None, fix: str = "Make it readable.") -> DiagnosticError:
    return DiagnosticError(UNREADABLE_FILE.at(Place(path), f"cannot read {path}: {why}", fix))


def read_text(files: Files, path: str) -> str | None:
    """A file's text with no byte-order mark and with LF line ends, or None where there is no such file."""
    data = files.read(path)
    return None if data is None else decode(data, path)


def peek(files: Files, path: str) -> bytes:
    """A file's bytes, or none where it is absent or cannot be read."""
    try:
        return files.read(path) or b""
    except DiagnosticError:
        return b""


def decode(data: bytes, path: str) -> str:
    if len(data) > MAX_INPUT_BYTES:
        message = f"{path} is larger than the limit of {MAX_INPUT_BYTES // 2**20} MiB"
        raise DiagnosticError(UNREADABLE_FILE.at(Place(path), message, "Split it."))
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(path, before.count(b"\n") + 1, len(before.rpartition(b"\n")[2].decode()) + 1, 1)
        message = f"{path} is not UTF-8: it has the byte 0x{error.object[error.start]:02X} here"
        raise DiagnosticError(NOT_UTF8.at(place, message, "Save the file as UTF-8.")) from error


def resolve(folder: str, written: str, place: Place) -> str:
    """A path that a user wrote from `folder`, as a path from the project root."""
    path = posixpath.normpath(posixpath.join(folder, written.replace("\\", "/")))
    if path.startswith(("/", "../")) or path == ".." or written[1:2] == ":" or "\0" in path:
        fix = "Copy the file into the project, and give its path from the spec's folder."
        raise DiagnosticError(OUTSIDE_PROJECT.at(place, f"`{written}` is outside the project", fix))
    return path
