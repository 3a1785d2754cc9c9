"""YAML to dicts, lists and text, with every scalar left as it was typed."""

from typing import Any, NamedTuple

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from clausewright.cases import syntax
from clausewright.cases.places import Parser, Places, place_of
from clausewright.cases.problems import DUPLICATE_KEY, NOT_YAML, PAST_A_LIMIT
from clausewright.cases.traps import Traps
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, did_you_mean

MAX_DEPTH = 64
MAX_ALIAS_CHARACTERS = 16_000_000
MAX_SYNTAX_ERRORS = 20
LOST: Any = object()  # in place of a value that could not be read, which has been reported


class Quoted(str):
    """A scalar in quotes or a block. It is text even where JSON's types apply."""


class Composed(NamedTuple):
    documents: list[Any]  # None stands where nothing was written
    places: Places
    diagnostics: list[Diagnostic]
    whole: bool  # False where a part had to be left out


def compose(path: str, text: str) -> Composed:
    text, found = syntax.tidied(path, text)
    lines = text.split("\n")
    for attempt in range(MAX_SYNTAX_ERRORS):
        composer = _Composer(path, text, lines, anchors_lost=attempt > 0)
        try:
            documents = composer.documents()
        except DiagnosticError as error:
            found += error.diagnostics
            break
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):  # libyaml can look ahead past the limit here to its own
                found += _too_deep(
                    Place(path, error.problem_mark.line + 1 if error.problem_mark else 1)
                ).diagnostics
                break
            found.append(syntax.explain(path, lines, error))
            lines = syntax.without_entry(lines, found[-1].place.line - 1)
            text = "\n".join(lines)
        else:
            return Composed(documents, Places(path, text), found + composer.found, attempt == 0)
    return Composed([], Places(path, ""), found, False)


def _too_deep(place: Place) -> DiagnosticError:
    message = f"values are nested past the limit of {MAX_DEPTH} levels"
    return DiagnosticError(PAST_A_LIMIT.at(place, message, "Flatten them."))


def _depth(value: Any) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0


class _Anchor(NamedTuple):
    value: Any
    characters: int
    depth: int


class _Composer:
    """Works from the parser's events: its own composer recurses without limit, and is much slower."""

    def __init__(self, path: str, text: str, lines: list[str], anchors_lost: bool) -> None:
        self.found: list[Diagnostic] = []
        self._path = path
        self._next = Parser(text).get_event
        self._traps = Traps(path, lines)
        self._suspect_lines = {number for number, line in enumerate(lines) if "#" in line or "," in line}
        self._anchors: dict[str, _Anchor] = {}
        self._unused_on_text: dict[str, Any] = {}
        self._anchors_lost = anchors_lost
        self._expanded = 0
        self._end: Any = None

    def documents(self) -> list[Any]:
        documents = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent):
                documents.append(self._value(self._next(), None, 0, False))
        for name, event in self._unused_on_text.items():
            self.found.append(self._traps.dropped_word(event, f"&{name}", "an anchor that nothing uses"))
        return documents

    def _value(self, event: Any, key: str | None, depth: int, in_brackets: bool) -> Any:
        kind = type(event)
        if kind is AliasEvent:
            return self._alias(event, depth)
        expanded = self._expanded
        value: Any
        if kind is ScalarEvent:
            value, self._end = event.value, event
            line = event.end_mark.line
            if event.style or line in self._suspect_lines or line != event.start_mark.line:
                self.found += self._traps.in_scalar(event, key, in_brackets)
            value = Quoted(value) if event.style or event.tag else value.strip("\xa0") or None
        elif depth >= MAX_DEPTH:
            raise _too_deep(place_of(self._path, event))
        elif kind is MappingStartEvent:
            value = self._mapping(depth + 1, event.flow_style)
        else:
            value = []
            while type(item := self._next()) is not SequenceEndEvent:
                value.append(self._value(item, key, depth + 1, event.flow_style))
            self._end = item
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            word = event.tag.replace("tag:yaml.org,2002:", "!!")
            self.found.append(self._traps.dropped_word(event, word, "a tag"))
        if event.anchor:
            characters = self._end.end_mark.index - event.start_mark.index + self._expanded - expanded
            self._anchors[event.anchor] = _Anchor(value, characters, _depth(value))
            if kind is ScalarEvent and not event.style:
                self._unused_on_text[event.anchor] = event
        return value

    def _mapping(self, depth: int, in_brackets: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while type(event := self._next()) is not MappingEndEvent:
            if type(event) is not ScalarEvent or event.anchor or event.tag:
                self._value(event, None, depth, in_brackets)
                self._value(self._next(), None, depth, in_brackets)
                fix = "Put text that starts with a bracket, a brace, `*`, `&` or `!` in single quotes."
                self._report(event, "YAML reads this as a key, which must be plain text", fix)
                continue
            key, inner = event.value, self._next()
            if in_brackets and type(inner) is ScalarEvent and (trap := self._traps.lone_key(event, inner)):
                self.found.append(trap)
                continue
            value = self._value(inner, key, depth, in_brackets)
            if key == "<<" and not event.style:
                self._merge(event, value, merged)
            elif key in mapping:
                fix = "Start each case with `- `." if key == "clause" else "Keep one, or join them in a list."
                self.found.append(
                    DUPLICATE_KEY.at(place_of(self._path, event), f"`{key}` is given twice", fix)
                )
            else:
                mapping[key] = value
        self._end = event
        return merged | mapping if merged else mapping

    def _merge(self, event: Any, value: Any, merged: dict[str, Any]) -> None:
        if merged:
            fix = "Merge several with one key: `<<: [*first, *second]`."
            self.found.append(DUPLICATE_KEY.at(place_of(self._path, event), "`<<` is given twice", fix))
        for source in value if isinstance(value, list) else [value]:
            if isinstance(source, dict):
                merged |= {key: part for key, part in source.items() if key not in merged}
            elif source is not LOST:
                self._report(event, "`<<` merges only keys and their values", "Write `<<: *name`.")

    def _alias(self, event: Any, depth: int) -> Any:
        anchor = self._anchors.get(event.anchor)
        if anchor is None:
            if not self._anchors_lost:
                fix = did_you_mean(event.anchor, list(self._anchors))
                fix += f"Mark a value above, in this file, with `&{event.anchor}`. If this is text, quote it."
                self._report(event, f"`*{event.anchor}` names no anchor", fix)
            return LOST
        self._unused_on_text.pop(event.anchor, None)
        self._expanded += anchor.characters
        if self._expanded > MAX_ALIAS_CHARACTERS:
            message = f"aliases expand this file past the limit of {MAX_ALIAS_CHARACTERS:,} characters"
            fix = "Use fewer aliases inside anchored values, or split the file."
            raise DiagnosticError(PAST_A_LIMIT.at(place_of(self._path, event), message, fix))
        if depth + anchor.depth > MAX_DEPTH:
            raise _too_deep(place_of(self._path, event))
        return anchor.value

    def _report(self, event: Any, message: str, fix: str) -> None:
        self.found.append(NOT_YAML.at(place_of(self._path, event), message, fix))
