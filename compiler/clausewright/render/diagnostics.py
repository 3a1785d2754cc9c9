"""Diagnostics as a person reads them: the place, the source line, a caret and the fix."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import TextIO
from unicodedata import combining, east_asian_width

from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.workspace.files import Files, peek

_IN_FULL = 50  # of each code; the rest take a line each
_WINDOW = 120  # characters shown of a long source line
_STYLES = {"error": "1;31", "warning": "1;33", "gutter": "1;34", "strong": "1", "good": "1;32"}


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def printable(text: str) -> str:
    """Users' text can neither move the cursor nor start a line of its own. Each character stays one."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def _location(place: Place) -> str:
    return printable(f"{place.path}:{place.line}:{place.column}")


def render_concise(diagnostic: Diagnostic) -> str:
    code, severity, place, message, fix, _ = diagnostic
    return f"{_location(place)}: {severity}[{code}]: {printable(message)}. {printable(fix)}"


def render_diagnostics(diagnostics: Iterable[Diagnostic], files: Files, colour: bool = False) -> str:
    sources: dict[str, list[bytes]] = {}
    seen: Counter[str] = Counter()
    blocks, rest = [], []
    for diagnostic in diagnostics:
        seen[diagnostic.code] += 1
        if seen[diagnostic.code] > _IN_FULL:
            rest.append(f"{render_concise(diagnostic)}\n")
            continue
        path = diagnostic.place.path
        if path not in sources:
            sources[path] = peek(files, path).splitlines()
        blocks.append(_block(diagnostic, sources[path], colour))
    return "\n".join([*blocks, "".join(rest)] if rest else blocks)


def _block(diagnostic: Diagnostic, source: list[bytes], colour: bool) -> str:
    code, severity, place, message, fix, _ = diagnostic
    margin = " " * len(str(place.line))
    bar = paint("|", "gutter", colour)
    lines = [
        paint(f"{severity}[{code}]", severity, colour) + paint(f": {printable(message)}", "strong", colour),
        f"{margin}{paint('-->', 'gutter', colour)} {_location(place)}",
    ]
    if 0 < place.line <= len(source):
        line = source[place.line - 1].decode("utf-8-sig", "replace")
        before, marked, after = _split(printable(line).rstrip(), place)
        carets = paint("^" * max(_columns(marked), 1), severity, colour)
        lines += [
            f"{margin} {bar}",
            f"{paint(str(place.line), 'gutter', colour)} {bar} {before}{marked}{after}".rstrip(),
            f"{margin} {bar} {' ' * _columns(before)}{carets}",
        ]
    if fix:
        advice = f"\n{margin}        ".join(map(printable, fix.rstrip().split("\n")))
        lines.append(f"{margin} {paint('=', 'gutter', colour)} {paint('fix', 'strong', colour)}: {advice}")
    return "\n".join(lines) + "\n"


def _split(line: str, place: Place) -> tuple[str, str, str]:
    """What stands before, in and after the span, cut down to a window round its start."""
    start = max(place.column - 1, 0)
    end = start + place.width if place.width else len(line)
    if len(line) <= 2 * _WINDOW:
        return line[:start], line[start:end], line[end:]
    first = max(start - _WINDOW // 3, 0)
    last = first + _WINDOW
    before = "…" * (first > 0) + line[first:start]
    return before, line[start : min(end, last)], line[end:last] + "…" * (last < len(line))


def _columns(text: str) -> int:
    """The width on a terminal."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
