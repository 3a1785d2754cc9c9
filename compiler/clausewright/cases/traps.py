"""Valid YAML that does not say what its author meant."""

import re
from collections.abc import Iterator
from typing import Any

from clausewright.cases.places import place_of
from clausewright.cases.problems import CHANGED_MEANING, PERHAPS_A_COMMENT
from clausewright.model.diagnostics import Diagnostic, Place

# A value of these keys is one word from a fixed list, so whatever follows it is a comment.
_KEYWORDS = frozenset({"clause", "kind", "outcome", "read_only", "approval", "provider", "weighting", "type"})
_EXCLUSIONS = ("not_mentions", "not_matches")
_WRAPPED_AT = 70
_COMMENT = re.compile(r"([ \t]+)#(.*)")
_CUT_BY_HASH = re.compile(r"[ \t]+#[0-9]|[ \t]#([^\s#]| [0-9]+\W*$)|(?<=[a-z]) # [0-9]+\b")
_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])[^,\]}]*")
_DECIMALS = re.compile(r",[0-9]{1,2}(?![0-9])([^,\]}]*)")
_MONTH_AND_DAY = re.compile(
    r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]* \d\d?[a-z]{0,2}$"
)
_YEAR = re.compile(r", ?[12][0-9]{3}\b")
_ESCAPE = re.compile(r"\\.")
_CONTROLS = {r"\b": "backspace", r"\a": "bell", r"\f": "form feed", r"\v": "vertical tab", r"\e": "control"}
_CONTROLS |= {r"\0": "null", r"\N": "line break", r"\L": "line break", r"\P": "line break"}
_STRUCTURE = re.compile(r"\s*(- +clause: |expect:\s*($|\{))")


def single_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class Traps:
    def __init__(self, path: str, lines: list[str]) -> None:
        self._path = path
        self._lines = lines

    def in_scalar(self, event: Any, key: str | None, in_brackets: bool) -> Iterator[Diagnostic]:
        if event.start_mark.line != event.end_mark.line:
            yield from self._swallowed_lines(event, key)
        if event.style == '"' and not event.value.isprintable():
            yield from self._escapes(event)
        if not event.style and event.end_mark.line < len(self._lines):
            end = event.end_mark
            rest = self._lines[end.line][end.column : end.column + 200]
            if key not in _KEYWORDS:
                yield from self._comment(event, rest)
            if in_brackets:
                yield from self._comma(event, rest)

    def _comment(self, event: Any, rest: str) -> Iterator[Diagnostic]:
        if not (comment := _COMMENT.match(rest)) or event.value.startswith("TODO"):
            return
        place = Place(self._path, event.end_mark.line + 1, event.end_mark.column + len(comment[1]) + 1)
        message = f"YAML reads `#{comment[2].rstrip()}` as a comment, which leaves "
        message += f"`{event.value}`" if event.value else "nothing"
        fix = f"Quote the text: {single_quoted((event.value + rest).strip())}. "
        fix += "If it is a comment, put two spaces before the `#` and one after."
        if _CUT_BY_HASH.match(event.value[-1:] + rest, len(event.value[-1:])):
            yield CHANGED_MEANING.at(place, message, fix)
        elif comment[1] == " " and " " in event.value and event.value[-1].isalpha():
            yield PERHAPS_A_COMMENT.at(place, message, fix)

    def _comma(self, event: Any, rest: str) -> Iterator[Diagnostic]:
        value = event.value
        lost = _YEAR.match(rest) if _MONTH_AND_DAY.search(value[-20:]) else None
        if not lost and value[-1:].isdigit():
            lost = _THOUSANDS.match(rest)
            decimals = _DECIMALS.match(rest)
            # [1,2] and [1.5,2.5] are lists of numbers, but [€12,50] and [12,5 kg] are not.
            if decimals and (value + decimals[1]).strip("0123456789.- "):
                lost = decimals
        if lost:
            whole = value + lost[0].rstrip()
            place = place_of(self._path, event)._replace(width=len(whole))
            fix = f"Quote it: {single_quoted(whole)}. If they are two values, quote the first alone."
            yield CHANGED_MEANING.at(place, f"inside brackets, the comma splits `{whole}` in two", fix)

    def _escapes(self, event: Any) -> Iterator[Diagnostic]:
        start, end = event.start_mark, event.end_mark
        for number in range(start.line, end.line + 1):
            line = self._lines[number]
            span = (
                start.column if number == start.line else 0,
                end.column if number == end.line else len(line),
            )
            for escape in _ESCAPE.finditer(line, *span):
                if name := _CONTROLS.get(escape[0]):
                    place = Place(self._path, number + 1, escape.start() + 1, 2)
                    message = f"inside double quotes, YAML turns `{escape[0]}` into a {name} character"
                    yield CHANGED_MEANING.at(place, message, "Use single quotes, which keep backslashes.")
                    return

    def _swallowed_lines(self, event: Any, key: str | None) -> Iterator[Diagnostic]:
        start, end = event.start_mark, event.end_mark
        # Phrases on lines of their own, with no `- ` or comma, are joined into one that no reply holds.
        is_a_list = key in _EXCLUSIONS and len(self._lines[start.line]) < _WRAPPED_AT
        for number in range(start.line + 1, end.line + bool(end.column)):
            line = self._lines[number]
            if _STRUCTURE.match(line) or (not event.style and (is_a_list or line.lstrip().startswith("- "))):
                place = Place(self._path, number + 1, len(line) - len(line.lstrip()) + 1)
                message = f"YAML reads this line as more of the text that starts on line {start.line + 1}"
                fix = (
                    "Start each item with `- `, in line."
                    if is_a_list
                    else "Indent it less, or close the quote above."
                )
                fix += " If it is text, write it in quotes on one line."
                yield CHANGED_MEANING.at(place, message, fix)
                return

    def lone_key(self, key_event: Any, value_event: Any) -> Diagnostic | None:
        """`{name: Acme, Inc.}` has the key `Inc.`, and `{name:Acme}` the key `name:Acme`."""
        end = key_event.end_mark
        if value_event.value or value_event.style or self._lines[end.line][end.column :].lstrip()[:1] == ":":
            return None
        message = f"inside braces, YAML reads `{key_event.value}` as a key with no value"
        fix = (
            "Put a space after the colon." if ":" in key_event.value else "Quote text with a comma or braces."
        )
        return CHANGED_MEANING.at(place_of(self._path, key_event), message, fix)

    def dropped_word(self, event: Any, word: str, taken_for: str) -> Diagnostic:
        place = place_of(self._path, event)._replace(width=len(word))
        message = f"YAML takes `{word}` for {taken_for}, and drops it from the value"
        return CHANGED_MEANING.at(place, message, "Put the whole text in single quotes, or remove the word.")
