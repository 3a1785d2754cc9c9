"""Takes people's details out of a record. The same value always gets the same placeholder."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from clausewright.workflows.replay import structured

_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-][\w.+%'’-]*(?:@|%40|＠)[\w-]+(?:\.[\w-]+)*")
_DASHES = "\\-‐‑‒–"
_GAP = f"[ \u00a0\u202f./(){_DASHES}]"
_NUMBER = re.compile(
    rf"""
    (?P<lead>(?i:\b(?:tel|telephone|phone|mobile|cell|fax|call)\b)[^\d\n+(\[]{{0,12}})?
    (?<![\w$€£¥])(?<![A-Z]-)(?<!\d[.,/-])
    (?: (?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|20\d\d[{_DASHES}]20\d\d)
        (?![-/.]?\d)
      | (?P<amount>(?:[1-9]\d{{0,2}}(?:[ \u00a0\u202f.,]\d{{3}})+|\d+)[.,]\d\d)(?![.,-]?\d)
      | (?P<phone>\(?\+?\d(?:{_GAP}{{0,3}}(?!\d{{4}}-\d\d-\d\d\b)\d){{6,}})
    )""",
    re.VERBOSE,
)
_PHONE_KEY = re.compile(r"phone|mobile|(^|_)(tel|fax|cell)($|_)", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_BARE_PHONE_DIGITS = 10  # fewer, with no separator and no word such as "phone", is some other number


def _folded(name: object) -> str:
    return "".join(filter(str.isalnum, str(name).casefold()))


class Masker:
    def __init__(self, record: dict[str, Any], fields: Collection[str]) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
        self._fields = {_folded(field.rpartition(".")[2]): field for field in fields}
        self._labels = {
            field: re.compile(
                rf"(?im)\b{'[ _-]?'.join(map(re.escape, re.split('[ _-]', field)))} *[:=] *(.+)"
            )
            for field in fields
        }
        self._values = {value.casefold(): field for field, value in self._named_values(record, None) if value}
        self.unfound = [
            field for field in fields if field not in {f for f, _ in self._named_values(record, None)}
        ]
        longest_first = sorted(self._values, key=len, reverse=True)
        alternatives = "|".join(r"\s+".join(map(re.escape, value.split())) for value in longest_first)
        self._named = (
            re.compile(rf"(?<![^\W_])(?:{alternatives})(?![^\W_])", re.IGNORECASE) if alternatives else None
        )

    def mask(self, value: Any, field: str | None = None) -> Any:
        """`field` is the named field that this value lies under, if any."""
        if isinstance(value, dict):
            return {
                self.text(key): self.mask(item, field or self._field_of(key)) for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return [self.mask(item, field) for item in value]
        if value is None or isinstance(value, bool) or value == "":
            return value
        if isinstance(inner := structured(value), dict | list):
            return json.dumps(self.mask(inner, field), ensure_ascii=False)
        if field:
            return self._placeholder(field, str(value))
        if isinstance(value, str):
            return self.text(value)
        return (
            self._placeholder(self._values[str(value)], str(value)) if str(value) in self._values else value
        )

    def text(self, text: str, phones: bool = True) -> str:
        text = _EMAIL.sub(lambda found: self._placeholder("email", found[0]), _CONTROLS.sub("", text))
        if self._named:
            text = self._named.sub(self._named_placeholder, text)
        return _NUMBER.sub(self._phone, text) if phones else text

    def _field_of(self, key: str) -> str | None:
        return self._fields.get(_folded(key)) or ("phone" if _PHONE_KEY.search(key) else None)

    def _named_values(self, value: Any, field: str | None) -> Iterator[tuple[str, str]]:
        value = structured(value)
        if isinstance(value, dict):
            for key, item in value.items():
                yield from self._named_values(item, field or self._fields.get(_folded(key)))
        elif isinstance(value, list):
            for item in value:
                yield from self._named_values(item, field)
        elif field:
            yield field, "" if value is None or isinstance(value, bool) else " ".join(str(value).split())
        elif isinstance(value, str):
            for name, label in self._labels.items():
                yield from ((name, " ".join(written.split())) for written in label.findall(value))

    def _named_placeholder(self, found: re.Match[str]) -> str:
        return self._placeholder(self._values.get(" ".join(found[0].casefold().split()), "masked"), found[0])

    def _phone(self, found: re.Match[str]) -> str:
        number = found["phone"]
        if not number or (number.isdigit() and len(number) < _BARE_PHONE_DIGITS and not found["lead"]):
            return found[0]
        return (found["lead"] or "") + self._placeholder("phone", number)

    def _placeholder(self, kind: str, value: str) -> str:
        numbers = self._numbers.setdefault(kind, {})
        return f"[{kind} {numbers.setdefault(_folded(value), len(numbers) + 1)}]"
