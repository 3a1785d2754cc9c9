"""Digests that are the same in every checkout."""

from hashlib import sha256


def with_lf(data: bytes) -> bytes:
    """Undoes what git's autocrlf does."""
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def digest(data: bytes) -> str:
    return sha256(with_lf(data)).hexdigest()
