"""The types of the Inputs table, and how a value as typed is read."""

import re
from datetime import date
from decimal import Decimal
from typing import Literal

from msgspec import Struct

Value = str | bool | int | Decimal | date

_NUMBER = re.compile(r"[-+]?([0-9]{1,24}|[0-9]{1,3}(,[0-9]{3}){1,7})(\.[0-9]{1,24})?")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
YES_NO = {"yes": True, "true": True, "no": False, "false": False}


class InputType(Struct, frozen=True, omit_defaults=True):
    kind: Literal["text", "yes/no", "whole number", "decimal", "date", "one of"]
    places: int = 0
    choices: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.kind == "decimal":
            return f"decimal, {self.places} places"
        return f"one of {', '.join(self.choices)}" if self.choices else self.kind

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("whole number", "decimal", "date")

    def read(self, text: str) -> Value:
        """Raises ValueError, whose message says what was expected."""
        if self.kind == "text":
            return text
        if self.kind == "yes/no":
            if text.lower() not in YES_NO:
                raise ValueError("expected yes or no")
            return YES_NO[text.lower()]
        if self.kind == "one of":
            if text not in self.choices:
                raise ValueError(f"expected {self}")
            return text
        if self.kind == "date":
            if not _ISO_DATE.fullmatch(text):
                raise ValueError("expected a date written as 2027-03-04")
            return date.fromisoformat(text)
        return self._read_number(text)

    def _read_number(self, text: str) -> int | Decimal:
        if not _NUMBER.fullmatch(text):
            raise ValueError("expected a number in digits, with a point before any decimals and no unit")
        digits = text.replace(",", "")
        if len(digits.partition(".")[2].rstrip("0")) > self.places:
            wanted = f"at most {self.places} decimal places" if self.places else "a whole number"
            raise ValueError(f"expected {wanted}")
        return Decimal(digits) if self.kind == "decimal" else int(Decimal(digits))

    def write(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:.{self.places}f}" if isinstance(value, Decimal) else str(value)
