"""A case that an author has yet to write."""

from typing import NamedTuple


class Skeleton(NamedTuple):
    clause: str
    clause_text: str
    under: tuple[str, ...]  # the headings and clauses that it takes its meaning from
    kinds: list[str]
    scenario: str  # what to write
    asserted: list[str]
    brings: tuple[str, ...]  # what its `expect` must hold
    boundaries: list[str]
    facts: dict[str, str]
    given: dict[str, str]
    property: tuple[str, tuple[str, ...]] | None  # a property that needs parameters, and their names
