"""The JSON of stored files, each of which carries the number of its format."""

import json
from typing import TypeVar

import msgspec

from clausewright.model.diagnostics import RefusalError

T = TypeVar("T")
_encoder = msgspec.json.Encoder(enc_hook=repr)


class _Versioned(msgspec.Struct):
    format: int


def encode(value: object) -> bytes:
    try:
        return _encoder.encode(value)
    except UnicodeEncodeError:  # an agent can return half of a surrogate pair, which UTF-8 cannot hold
        plain = msgspec.to_builtins(value, enc_hook=repr)
        return json.dumps(plain, ensure_ascii=False).encode(errors="replace")


def decode_versioned(
    data: bytes | str, kind: type[T], known_format: int, path: str, remedy: str = "Restore it, or delete it."
) -> T:
    try:
        found = msgspec.json.decode(data, type=_Versioned).format
        if found > known_format:
            raise RefusalError(
                f"{path} is in format {found}, from a newer Clausewright, and this one reads up to format "
                f"{known_format}. Upgrade Clausewright."
            )
        return msgspec.json.decode(data, type=kind)
    except ValueError as error:
        raise RefusalError(f"{path} is damaged ({error}). {remedy}") from error
