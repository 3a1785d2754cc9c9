"""Writes that either happen whole or not at all."""

import os
from contextlib import suppress


class ChangedMeanwhileError(Exception):
    """Someone saved the file after it was read."""


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Keeps an existing file's permissions, and writes through a link rather than replacing it."""
    _write(path, data, guarded=False, original=None)


def update_atomically(path: str | os.PathLike[str], original: bytes | None, data: bytes) -> None:
    """For a file that people edit too. Raises ChangedMeanwhileError unless it still holds `original`."""
    _write(path, data, guarded=True, original=original)


def _write(path: str | os.PathLike[str], data: bytes, guarded: bool, original: bytes | None) -> None:
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".clausewright-{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            if guarded:  # an author's work cannot be made again, so it must outlast a power cut
                file.flush()
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(temporary, os.stat(target).st_mode)
        if guarded and _content(target) != original:
            raise ChangedMeanwhileError(f"{os.fspath(path)} was changed while it was being updated")
        os.replace(temporary, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


def _content(path: str) -> bytes | None:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return None
