"""Dividing a document at its headings. A section is known by its title; the numbers are the author's."""

from msgspec import Struct

from clausewright.parse.blocks import Block, is_alert
from clausewright.parse.forms import states_rule
from clausewright.parse.grammars import parser
from clausewright.parse.inline import plain, without_links
from clausewright.parse.numbers import bare

STANDARD = (
    "Scope",
    "Source of authority",
    "Inputs",
    "Actions",
    "Escalation",
    "Refusals",
    "Output contract",
    "Failure modes",
    "Conduct",
    "Calibration",
    "Unresolved",
)
OPTIONAL = ("Inputs", "Conduct")
_BY_TITLE = {title.lower(): title for title in STANDARD}


class Heading(Struct):
    block: Block
    number: str  # "5" or "5.2"; empty where it has none in digits
    title: str
    blocks: list[Block]  # those before its first sub-heading
    below: list["Heading"]

    @property
    def standard(self) -> str | None:
        return _BY_TITLE.get(without_links(self.title).lower().rstrip(".: "))

    @property
    def is_informative(self) -> bool:
        return self.title.lower().endswith("(informative)")

    @property
    def has_clause_number(self) -> bool:
        return "." in self.number

    @property
    def is_bare(self) -> bool:
        """Whether it holds nothing, or else states a rule and holds only commentary."""
        if self.below or any(block.kind not in ("quote", "fence", "html") for block in self.blocks):
            return False
        return not self.blocks or (
            states_rule(self.title) is not None and not any(map(is_alert, self.blocks))
        )


class Division(Struct):
    title: Heading | None
    introduction: list[Block]
    sections: list[Heading]
    level: int  # of the standard sections' headings


def read_heading(block: Block) -> Heading:
    first, space, rest = plain(block.text).partition(" ")
    label, title = parser("clause").parse(without_links(first) + space + rest, "heading").children
    number = bare(str(label or ""))
    return Heading(block, number if number[:1].isdigit() else "", str(title or ""), [], [])


def divide(blocks: list[Block]) -> Division:
    introduction: list[Block] = []
    headings: list[Heading] = []
    for block in blocks:
        if block.kind == "heading":
            headings.append(read_heading(block))
        else:
            (headings[-1].blocks if headings else introduction).append(block)
    level = _section_level(headings)
    title = headings.pop(0) if headings and _is_title(headings[0], level) else None
    return Division(title, introduction + (title.blocks if title else []), _nest(headings, level), level)


def _section_level(headings: list[Heading]) -> int:
    levels = [heading.block.level for heading in headings if heading.standard]
    if levels:
        return max(sorted(set(levels)), key=lambda level: _standard_titles_at(headings, level))
    return min((heading.block.level for heading in headings[1:]), default=2)


def _standard_titles_at(headings: list[Heading], level: int) -> int:
    return len({heading.standard for heading in headings if heading.block.level == level} - {None})


def _is_title(first: Heading, level: int) -> bool:
    if first.block.level < level:
        return not (first.number and (first.standard or first.has_clause_number))
    return first.block.level == 1 and not first.number and not first.standard


def _nest(headings: list[Heading], level: int) -> list[Heading]:
    at_level = [heading for heading in headings if heading.block.level == level and heading.standard]
    placed = {heading.standard for heading in at_level}
    dotted_sections = any(heading.has_clause_number for heading in at_level)
    sections: list[Heading] = []
    trail: list[Heading] = []
    for heading in headings:
        depth = heading.block.level
        if trail and trail[0].is_informative and depth > trail[0].block.level and not heading.standard:
            starts_section = False
        elif heading.has_clause_number and not dotted_sections:
            starts_section = not trail or (trail[0].is_informative and depth <= trail[0].block.level)
        else:
            # A standard title at the wrong depth. "Inputs" with no number is as likely to be a topic's.
            misplaced = heading.standard not in (None, *placed, *(() if heading.number else OPTIONAL))
            starts_section = not trail or depth <= max(level, trail[0].block.level) or misplaced
        if starts_section:
            sections.append(heading)
            trail = [heading]
            continue
        while len(trail) > 1 and trail[-1].block.level >= depth:
            trail.pop()
        trail[-1].below.append(heading)
        trail.append(heading)
    return sections
