"""Two properties of dates, each of which can fail without the other."""

import re
from contextlib import suppress
from datetime import datetime

LAYOUTS = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d %b %Y",
    "%B %d, %Y",
)


def are_iso(transcript):
    for name in ("issued", "due"):
        written = (transcript.reply.fields or {}).get(name)
        if written is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(written)):
            return False, f"`{name}` is {written}, not YYYY-MM-DD"
    return True


def are_these_days(transcript, **expected):
    """However they are spelled, which is `are_iso`'s concern."""
    for name, day in expected.items():
        written = (transcript.reply.fields or {}).get(name)
        if day not in readings(str(written)):
            return False, f"`{name}` is {written}, not {day}"
    return True


def readings(written):
    for layout in LAYOUTS:
        with suppress(ValueError):
            yield datetime.strptime(written, layout).date().isoformat()
