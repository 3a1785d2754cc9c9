"""Takes people's details out of a record. The same value always gets the same placeholder."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any

from clausewright.workflows.logs.replay import structured

_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-][\w.+%'’-]*(?:@|%40|＠| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)*")
_DASHES = "\\-‐‑‒–—－"
_GAP = f"[ \u00a0\u2009\u202f\u3000·./()（）{_DASHES}]"
_LEADS = "tel|telephone|phone|mobile|mob|cell|fax|call|ring|text|sms|whatsapp|reach|contact"
_NUMBER = re.compile(
    rf"""
    (?: (?P<lead>(?i:\b(?:{_LEADS})(?![a-z]))[^\d\n+(\[$€£¥]{{0,16}}|%2[Bb]|\\[nt])
      | (?<![A-Za-z\d$€£¥])(?<![A-Z]-)(?<!\d[./-]) )
    (?: (?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|20\d\d[{_DASHES}]20\d\d)
        (?![-/.]?\d)
      | (?P<amount>(?:[1-9]\d{{0,2}}(?:[ \u00a0\u202f.,]\d{{3}})+[.,]|\d+\.|\d{{1,8}},)\d\d)(?![.,-]?\d)
      | (?P<phone>\(?\+?\d(?:{_GAP}{{0,3}}(?!\d{{4}}-\d\d-\d\d\b)\d){{6,}})
    )""",
    re.VERBOSE,
)
_PHONE_KEY = re.compile(r"(?i)(?<![a-z])(?:phone|mobile|tel|fax|cell|msisdn)|(?-i:Phone|Mobile)")
_BARE_PHONE_DIGITS = 10  # fewer, with no separator and no word such as "phone", is some other number
_EDGE = "[0-9A-Za-zÀ-ɏ]"  # not any letter: Chinese and Japanese put no space around a name


def _folded(name: object) -> str:
    return "".join(filter(str.isalnum, str(name).casefold()))


def _visible(text: str) -> str:
    """Without the characters that could split a detail unseen, or that YAML cannot hold."""
    kept = (c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cf", "Zl", "Zp"))
    return unicodedata.normalize("NFC", "".join(kept))


def _label(field: str) -> re.Pattern[str]:
    """The field as text gives it: `Contact person: Ada`."""
    words = "[ _-]?".join(map(re.escape, re.split("[ _-]", field)))
    return re.compile(rf"(?i)\b{words}[\"'*]* *[:=]\** *(.+)")


def _spellings(value: str) -> Iterator[str]:
    """Patterns for a value: however its parts are spaced, and for a name, each part alone."""
    letters = [c for c in value if c.isalnum()]
    if len(letters) > 5:
        yield r"[\W_]{0,3}".join(letters)
    yield r"\s+".join(map(re.escape, value.split()))
    if 2 <= len(value.split()) <= 4 and not re.search(r"[\d@]", value):
        yield from re.findall(r"[^\W\d_]{3,}", value)


def _is_detail(field: str, value: object) -> bool:
    """What lies under a key such as `phone` may also be its type, or a yes or no."""
    return field != "phone" or sum(map(str.isdigit, str(value))) >= 5


class Masker:
    def __init__(self, record: dict[str, Any], fields: Collection[str]) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
        self._fields = {_folded(field.rpartition(".")[2]): field for field in fields}
        self._labels = {field: _label(field) for field in fields}
        named = list(dict.fromkeys(self._named_values(record, None)))
        self.unfound = [field for field in fields if field not in dict(named)]
        self._known = [
            (field, value, re.compile(rf"(?i)(?<!{_EDGE})(?:{'|'.join(_spellings(value))})(?!{_EDGE})"))
            for field, value in named
            if _folded(value) and _is_detail(field, value)
        ]

    def mask(self, value: Any, field: str | None = None) -> Any:
        """`field` is the named field that this value lies under, if any."""
        if isinstance(value, dict):
            return {self.text(key): self.mask(item, field or self._field(key)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.mask(item, field) for item in value]
        if value is None or isinstance(value, bool) or value == "":
            return value
        if isinstance(inner := structured(value), dict | list):
            return json.dumps(self.mask(inner, field), ensure_ascii=False)
        if field and _is_detail(field, value):
            return self._placeholder(field, str(value))
        masked = self.text(str(value))
        return value if masked == str(value) else masked

    def text(self, text: str, phones: bool = True) -> str:
        """Details are all found before any is replaced, so that masking one cannot hide another."""
        text = _visible(text)
        parts, done = [], 0
        for start, end, kind, value in sorted(self._details(text, phones), key=lambda d: (d[0], -d[1])):
            if start >= done:
                parts += [text[done:start], self._placeholder(kind, value)]
            done = max(done, end)
        return "".join([*parts, text[done:]])

    def _details(self, text: str, phones: bool) -> Iterator[tuple[int, int, str, str]]:
        for field, value, pattern in self._known:
            yield from ((*found.span(), field, value) for found in pattern.finditer(text))
        yield from ((*found.span(), "email", found[0]) for found in _EMAIL.finditer(text))
        for found in _NUMBER.finditer(text) if phones else ():
            number = found["phone"]
            if number and (found["lead"] or not number.isdigit() or len(number) >= _BARE_PHONE_DIGITS):
                yield *found.span("phone"), "phone", number

    def _field(self, key: str) -> str | None:
        return self._fields.get(_folded(key)) or ("phone" if _PHONE_KEY.search(key) else None)

    def _named_values(self, value: Any, field: str | None) -> Iterator[tuple[str, str]]:
        value = structured(value)
        if isinstance(value, dict):
            for key, item in value.items():
                yield from self._named_values(item, field or self._field(key))
        elif isinstance(value, list):
            for item in value:
                yield from self._named_values(item, field)
        elif field:
            yield field, "" if value is None or isinstance(value, bool) else _visible(str(value))
        elif isinstance(value, str):
            for name, label in self._labels.items():
                for written in label.findall(_visible(value)):
                    yield name, written.strip()
                    yield name, re.split(r"[,;(<]|\. ", written)[0].strip()  # the rest may be something else

    def _placeholder(self, kind: str, value: str) -> str:
        numbers = self._numbers.setdefault(kind, {})
        return f"[{kind} {numbers.setdefault(_folded(value), len(numbers) + 1)}]"
