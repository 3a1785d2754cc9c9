"""The dates that a text spells, in the ways that people write them."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from clausewright.checks.text import without_markup

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS, 1) for length in (3, 9)} | {"sept": 9}
_ORDINALS = (  # noqa: SIM905
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_DAY_NUMBERS = (
    {word: n for n, word in enumerate(_ORDINALS, 1)}
    | {f"twenty {word}": n for n, word in enumerate(_ORDINALS[:9], 21)}
    | {"thirtieth": 30, "thirty first": 31}
)
_NUMBERS = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2,4}(?: [0-9: APMapm]+)?")
_LEAP_YEAR = 2000


class Reading(NamedTuple):
    year: int | None  # None where the text gives none
    month: int
    day: int

    def can_be(self, day: date) -> bool:
        return (self.month, self.day) == (day.month, day.day) and self.year in (None, day.year)


def dates_in(text: str) -> list[frozenset[Reading]]:
    """Each date in the text, as its readings: 04/03/2027 has two, and 4 March has one with no year."""
    plain = " ".join(without_markup(text).split())
    spelled = (frozenset(filter(_exists, _readings(found))) for found in _spellings().finditer(plain))
    return [readings for readings in spelled if readings]


def read_date(text: str, column: Iterable[str] = ()) -> date:
    """The one date that a table's cell holds. Raises ValueError where it is not certain.

    A cell such as 18/03/2027 shows in which order its whole column is written.
    """
    readings = sorted(date(r.year, r.month, r.day) for found in dates_in(text) for r in found if r.year)
    if not readings:
        raise ValueError(f'"{text}" is not a date with a year. Write it as 2027-03-04')
    if len(readings) == 2 and (own := _NUMBERS.fullmatch(text)):
        pairs = [(int(found[1]), int(found[2])) for found in map(_NUMBERS.fullmatch, column) if found]
        places_of_day = {place for pair in pairs for place in (0, 1) if pair[place] > 12}
        if len(places_of_day) == 1:
            day = int(own[places_of_day.pop() + 1])
            readings = [reading for reading in readings if reading.day == day]
    if len(readings) > 1:
        raise ValueError(f'"{text}" could be {" or ".join(map(spell, readings))}. Write it as {readings[0]}')
    return readings[0]


def spell(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"


@cache
def _spellings() -> re.Pattern[str]:
    """Compiled on first use, since most suites state no date."""
    month = rf"(?<![a-z])(?:{'|'.join(_MONTH_NUMBERS)})(?![a-z])"
    words = "|".join(word.replace(" ", "[ -]") for word in _DAY_NUMBERS)
    day = rf"\d\d?(?:st|nd|rd|th)?|\b(?:{words})\b"
    year = r"(?:19|2\d)\d\d"
    later_year = rf"\.?,? ?(?:of |in |[-/(])?{year}|[-/]\d\d|,? ?'\d\d| \d\d(?=[.,;)](?!\d)|$)"
    return re.compile(
        rf"""(?<!\d)(?<![\d$€£][.,/])(?<![$€£])(?:
            (?P<y1>{year})(?P<s1>[-/.])(?P<m1>\d\d?)(?P=s1)(?P<d1>\d\d?)
          | (?:(?P<y2>{year})[年년]\s?)?(?P<m2>\d\d?)[月월]\s?(?P<d2>\d\d?)[日일号]
          | (?P<a>\d\d?)(?P<s3>[-/]|\.(?=\d\d?\.\d{{4}})|(?<=\d\d)\.(?=\d\d\.))
            (?P<b>\d\d?)(?P=s3)(?P<y3>{year}|\d\d)
          | (?-x:(?P<d4>{day})(?: day of | of |\.? |[-/])?(?P<m4>{month}))
            (?-x:(?! \d\d?,? {year})(?P<y4>{later_year}|(?={year}))?)
          | (?-x:(?:(?P<y0>{year}),?[ -])?(?P<m5>{month}))
            (?-x:\.?(?: the |[ /-])?(?P<d5>{day})(?P<y5>{later_year})?)
        )(?!\d)(?!(?<=\d)[.]\d)""",
        re.IGNORECASE | re.VERBOSE | re.ASCII,
    )


def _readings(found: re.Match[str]) -> Iterator[Reading]:
    if found["a"]:
        year, first, second = _year(found["y3"]), int(found["a"]), int(found["b"])
        yield from (Reading(year, first, second), Reading(year, second, first))
        return
    form = next(number for number in "1245" if found[f"m{number}"])
    year, month, day = _year(found[f"y{form}"] or found["y0"]), found[f"m{form}"], found[f"d{form}"]
    if month == "may" and year is None and day.isdecimal():  # "invoice 4 may be late"
        return
    day_number = _DAY_NUMBERS.get(day.lower().replace("-", " ")) or int(_digits(day))
    yield Reading(year, _MONTH_NUMBERS.get(month.lower()) or int(month), day_number)


def _year(written: str | None) -> int | None:
    if not written:
        return None
    year = int(_digits(written))
    # Two digits are read as POSIX reads them.
    return year if year > 99 else year + (1900 if year >= 69 else 2000)


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _exists(reading: Reading) -> bool:
    try:
        date(reading.year or _LEAP_YEAR, reading.month, reading.day)
    except ValueError:
        return False
    return True
