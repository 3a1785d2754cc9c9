"""An append-only file of JSON lines. A line counts once its line feed is written: a torn one never does."""

import os
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from clausewright.history.encoding import decode_versioned, encode
from clausewright.model.diagnostics import RefusalError

T = TypeVar("T")


def append_line(descriptor: int, value: object) -> None:
    """Unbuffered, so that a killed process has lost nothing that this returned from."""
    data = encode(value) + b"\n"
    while data:
        data = data[os.write(descriptor, data) :]


def create(path: str) -> int:
    """Never a file that exists, which is another writer's."""
    return os.open(
        path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o666
    )


def read_lines(path: str, kind: type[T]) -> Iterator[T]:
    """Every whole line after the first, which is the file's heading."""
    decoder = msgspec.json.Decoder(kind)
    with open(path, "rb") as file:
        file.readline()
        for number, line in enumerate(file, 2):
            if not line.endswith(b"\n"):
                return
            try:
                yield decoder.decode(line)
            except ValueError as error:
                raise RefusalError(f"{path}:{number} is damaged ({error}). Delete the file.") from error


def read_heading(path: str, kind: type[T], known_format: int) -> T | None:
    """None where the writer died before the first line was whole."""
    with open(path, "rb") as file:
        line = file.readline()
    return decode_versioned(line, kind, known_format, path) if line.endswith(b"\n") else None
