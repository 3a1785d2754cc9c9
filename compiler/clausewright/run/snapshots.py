"""Copies of an agent's values that it can no longer change, in plain JSON."""

from decimal import Decimal
from typing import Any

import msgspec


def snapshot(value: Any) -> Any:
    """A Decimal becomes a number, a model or dataclass its fields, and anything else its text."""
    try:
        return _DECODER.decode(_ENCODER.encode(value))
    except RecursionError:
        return repr(value)
    except Exception:
        # Keys that JSON lacks, half of a surrogate pair, or a model that cannot dump itself.
        if isinstance(value, dict):
            return {snapshot(str(key)): snapshot(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [snapshot(item) for item in value]
        return str(value).encode(errors="replace").decode()


def _simplify(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "keys"):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    for number in (int, float):
        if isinstance(value, number):
            return number(value)
    return str.__str__(str(value))


def _exact(digits: str) -> float | str:
    """A number that a float would round stays as its digits."""
    number = float(digits)
    return number if Decimal(repr(number)) == Decimal(digits) else digits


_ENCODER = msgspec.json.Encoder(enc_hook=_simplify, decimal_format="number")
_DECODER = msgspec.json.Decoder(float_hook=_exact)
