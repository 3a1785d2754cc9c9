"""Records that are kept between runs, a JSON file each. A cache that fails costs time, and no verdict."""

import os
from contextlib import suppress
from glob import escape, glob
from typing import Generic, TypeVar

import msgspec

from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

Record = TypeVar("Record")


class Cache(Generic[Record]):
    def __init__(self, shape: type[Record], root: str | os.PathLike[str], *folder: str) -> None:
        self._shape = shape
        self._root = root
        self._folder = folder

    def get(self, key: str) -> Record | None:
        with suppress(OSError, ValueError), open(f"{self._stem(key)}.json", "rb") as file:
            return msgspec.json.decode(file.read(), type=self._shape)
        return None

    def put(self, key: str, record: Record) -> None:
        with suppress(OSError):
            state_folder(self._root, *self._folder)
            write_atomically(f"{self._stem(key)}.json", msgspec.json.encode(record))

    def forget(self, key_prefix: str) -> None:
        for path in glob(f"{escape(self._stem(key_prefix))}*.json"):
            with suppress(FileNotFoundError):
                os.remove(path)

    def _stem(self, key: str) -> str:
        return os.path.join(self._root, STATE_FOLDER, *self._folder, key)
