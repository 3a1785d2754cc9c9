"""Where each part of a YAML text stands. A file with nothing wrong in it never pays for this."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from clausewright.model.cases import Origin
from clausewright.model.diagnostics import Place

Keys = tuple[str | int, ...]
Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def place_of(path: str, event: Any) -> Place:
    start, end = event.start_mark, event.end_mark
    width = end.column - start.column if end.line == start.line else 0
    return Place(path, start.line + 1, start.column + 1, width)


class Spot(NamedTuple):
    place: Place
    parts: "dict[str | int, Spot]"
    key: Place | None = None

    def part(self, key: str | int) -> "Spot | None":
        pending = [self]
        while pending:
            parts = pending.pop().parts
            if key in parts:
                return parts[key]
            if merge := parts.get("<<"):
                pending += reversed(merge.parts.values()) if 0 in merge.parts else [merge]
        return None


class Places:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self._text = text

    @cached_property
    def documents(self) -> Spot:
        events = yaml.parse(self._text, Parser)
        anchors: dict[str, Spot] = {}
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        spots = (self._spot(next(events), events, anchors) for _ in starts)
        return Spot(Place(self.path), dict(enumerate(spots)))

    def _spot(self, event: Any, events: Iterator[Any], anchors: dict[str, Spot]) -> Spot:
        spot = Spot(place_of(self.path, event), {})
        if isinstance(event, yaml.AliasEvent):
            return anchors.get(str(event.anchor), spot)
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                part = self._spot(inner, events, anchors)
                if isinstance(event, yaml.SequenceStartEvent):
                    spot.parts[len(spot.parts)] = part
                else:
                    value = self._spot(next(events), events, anchors)
                    spot.parts.setdefault(
                        getattr(inner, "value", ""), Spot(value.place, value.parts, part.place)
                    )
            spot = Spot(spot.place._replace(width=0), spot.parts)
        if event.anchor:
            anchors[event.anchor] = spot
        return spot

    def find(self, keys: Keys, *, key_itself: bool = False) -> Place:
        spot = self.documents
        for key in keys:
            # One value may stand for a list, so a part that is not there is passed over.
            spot = spot.part(key) or spot
        below_its_key = spot.key is not None and spot.parts and spot.place.line != spot.key.line
        return spot.key if spot.key and (key_itself or below_its_key) else spot.place


class YamlOrigin(Origin):
    __slots__ = ("_keys", "_places")

    def __init__(self, places: Places, keys: Keys) -> None:
        self._places = places
        self._keys = keys

    def of(self, *keys: str | int) -> Place:
        return self._places.find(self._keys + keys)
