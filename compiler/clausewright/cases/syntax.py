"""YAML's syntax errors in an author's words, and a way past each to the next."""

import re

import yaml

from clausewright.cases.problems import NOT_YAML
from clausewright.model.diagnostics import Diagnostic, Place

_QUOTE = "Put the whole value in single quotes."
_CLOSE = "Close it, and quote values that hold any of `[]{},#:`."
_ALIGN = "Line this up with its neighbours, using spaces. If it is text, put it in single quotes."
# Words of the parser's message, whether the cause is where its context starts, and what to say.
_CAUSES = (
    ("unknown escape", False, "inside double quotes, a backslash starts an escape", "Use single quotes."),
    ("escape", False, "this is not a valid escape", "Use single quotes, and type the character itself."),
    ("hexdecimal", False, "inside double quotes, a backslash starts an escape", "Use single quotes."),
    ("quoted scalar", True, "this quote is never closed", "Close it. Inside single quotes, write ' as ''."),
    ("mapping values are not", False, "`: ` starts a value, which cannot stand here", _ALIGN),
    ("simple key", True, "this line has no `key: `", "Put a colon and a space after the key, or indent it."),
    ("flow sequence", True, "this `[` is not closed", _CLOSE),
    ("flow mapping", True, "this `{` is not closed", _CLOSE),
    ("block scalar", True, "`|` and `>` start a block of text on the next line", _QUOTE),
    ("scanning an a", True, "a value that starts with `*` or `&` is an alias or an anchor", _QUOTE),
    ("cannot start any token", False, "a value cannot start with this character", _QUOTE),
    ("entries are not allowed", False, "`- ` starts a list, which cannot stand here", _ALIGN),
)
# YAML refuses most of these, and takes U+0085, U+2028 and U+2029 for line breaks that no editor shows.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_LAYOUT = re.compile(r"^[ \xa0-]*(\w+:[ \xa0]*)?|(?<![ \t\xa0])[ \t\xa0]+$", re.MULTILINE)


def tidied(path: str, text: str) -> tuple[str, list[Diagnostic]]:
    """The text with what an editor left in it made harmless. Nothing moves to another line or column."""
    found = []
    if _FORBIDDEN.search(text):
        for number, line in enumerate(text.split("\n"), 1):
            if character := _FORBIDDEN.search(line):
                code = f"{ord(character[0]):04X}"
                place = Place(path, number, character.start() + 1, 1)
                fix = f"Delete it, or write \\u{code} inside double quotes."
                found.append(NOT_YAML.at(place, f"YAML cannot hold the invisible character U+{code}", fix))
        text = _FORBIDDEN.sub(" ", text)
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    if "\t\n" in text:
        text = re.sub(r"(?m)^[ \t]+$", lambda blank: " " * len(blank[0]), text)
    return (text if text.endswith("\n") else text + "\n"), found[:20]


def explain(path: str, lines: list[str], error: yaml.MarkedYAMLError) -> Diagnostic:
    said = f"{error.context} {error.problem}"
    mark = error.problem_mark
    message, fix = "YAML cannot go on from here", _ALIGN
    for words, at_context, cause, remedy in _CAUSES:
        if words in said:
            message, fix = cause, remedy
            mark = error.context_mark if at_context else mark
            break
    assert mark is not None
    number, column = min(mark.line, len(lines) - 1), mark.column
    line = lines[number]
    if "\t" in line[: len(line) - len(line.lstrip(" \t-"))]:
        message, fix, column = "YAML cannot be indented with tabs", "Use spaces.", line.index("\t")
    elif line.startswith("```"):
        message, fix = "a Markdown code fence is not YAML", "Delete this line."
    elif "did not find expected key" in said and line[:column].strip(" -"):
        message, fix = "the value has already ended, at a closing quote or bracket", _QUOTE
        fix += " Inside them, write ' as ''."
    return NOT_YAML.at(Place(path, number + 1, column + 1, 1), message, fix)


def without_entry(lines: list[str], number: int) -> list[str]:
    """The lines with the top-level entry around this one blanked, so that the rest can be checked."""
    content = [
        n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith(("#", "---"))
    ]
    if not content:
        return []
    first = lines[content[0]]
    margin = re.escape(first[: len(first) - len(first.lstrip())])
    start = re.compile(margin + (r"-\s" if first.lstrip().startswith("-") else r"\w"))
    starts = [n for n in content if start.match(lines[n])]
    begin = max((n for n in starts if n <= number), default=0)
    end = min((n for n in starts if n > number), default=len(lines))
    return lines[:begin] + [""] * (end - begin) + lines[end:]
