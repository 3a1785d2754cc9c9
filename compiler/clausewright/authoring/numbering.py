"""Giving numbers to text that has none. No number that exists, or once did, is changed or given again."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from clausewright.authoring.layout import Layout
from clausewright.model.diagnostics import RefusalError
from clausewright.parse.blocks import Block, alert_contents, is_alert
from clausewright.parse.inline import plain, without_links
from clausewright.parse.numbers import section_of
from clausewright.parse.outline import Draft
from clausewright.parse.sections import Heading
from clausewright.parse.structure import lists_of_rules


class Counter:
    """Counts on from the highest number under each stem, so that a gap is never filled."""

    def __init__(self, used: Iterable[str]) -> None:
        self._highest: dict[str, int] = {}
        for number in used:
            stem = ""
            for part in number.rstrip(ascii_lowercase).split("."):
                if part.isascii() and part.isdigit() and len(part) < 10:
                    self._highest[stem] = max(self._highest.get(stem, 0), int(part))
                stem = f"{stem}.{part}" if stem else part

    def next(self, stem: str = "") -> str:
        self._highest[stem] = self._highest.get(stem, 0) + 1
        return f"{stem}.{self._highest[stem]}" if stem else str(self._highest[stem])


def numbers_in(layout: Layout, drafts: list[Draft]) -> list[str]:
    sections = [section.number for section in layout.division.sections]
    return [*sections, *layout.outline.group_numbers, *(draft.number for draft in drafts)]


def has_label(heading: Heading) -> bool:
    """Whether anything, such as `3.` or `B.`, stands before its title."""
    return without_links(plain(heading.block.text)) != without_links(heading.title)


def number_text(text: str, reserved: Iterable[str] = ()) -> tuple[str, list[str]]:
    """The text with its loose rules numbered, and the new numbers."""
    layout = Layout(text)
    numberer = _Numberer(layout, reserved, set())
    numbered = layout.edited()
    if numberer.given:
        _check_nothing_moved(layout, Layout(numbered))
    return numbered, numberer.given


def number_imported(text: str) -> str:
    """Nothing refers to a new document yet, so ordered lists whose counts would clash get fresh numbers."""
    layout = Layout(text)
    first_loose = {id(loose.section): loose.line for loose in reversed(layout.outline.loose)}
    miscounted = {found.place.line - 1 for found in layout.source.diagnostics}
    seen, clashing = set(), set()
    for draft in layout.outline.drafts:
        section = id(draft.section)
        if (
            draft.number in seen
            or draft.line in miscounted
            or draft.line > first_loose.get(section, draft.line)
        ):
            clashing.add(section)
        seen.add(draft.number)
    _Numberer(
        layout, (), {d.line for d in layout.outline.drafts if d.is_counted and id(d.section) in clashing}
    )
    return layout.edited()


def _check_nothing_moved(before: Layout, after: Layout) -> None:
    kept = {(draft.number, draft.line) for draft in after.outline.drafts}
    for draft in before.outline.drafts:
        if (draft.number, draft.line) not in kept and draft.number not in after.outline.group_numbers:
            raise RefusalError(
                f"Numbering the text around line {draft.line + 1} would change §{draft.number}, so nothing "
                "was written. Put a blank line between that clause and the new text, or number it yourself."
            )


class _Numberer:
    def __init__(self, layout: Layout, reserved: Iterable[str], recounted: set[int]) -> None:
        """`recounted` has the lines of ordered items to treat as unnumbered."""
        kept = [draft for draft in layout.outline.drafts if draft.line not in recounted]
        self.layout, self.counter = layout, Counter([*numbers_in(layout, kept), *reserved])
        self.given: list[str] = []
        self.drafts = {draft.line: draft for draft in kept}
        self.style = self._style(kept)
        self.loose = {loose.line for loose in layout.outline.loose if loose.line == loose.block.line}
        stems = {id(draft.section): section_of(draft.number) for draft in layout.outline.drafts}
        untidy = {id(loose.section) for loose in layout.outline.loose}
        untidy.update(map(id, layout.outline.bare_headings.values()))
        for draft in layout.outline.drafts:
            if draft.line in recounted:
                untidy.add(id(draft.section))
                self.loose.add(draft.line)
                self.loose.update(
                    line for _, bullets in draft.bullets for line in _paragraph_lines(bullets.children)
                )
        for section in layout.division.sections:
            if id(section) in untidy:
                self._heading(section, section.number or stems.get(id(section)) or self._new_section(section))
        for draft in kept:
            for bullets in lists_of_rules(draft):
                self.loose.update(_paragraph_lines(bullets.children))
                self._blocks([bullets], draft.number)

    def _style(self, drafts: list[Draft]) -> str:
        """New numbers are written like the document's first."""
        for draft in drafts:
            line = self.layout.source.lines[draft.line]
            before, found, _ = line.partition(draft.number)
            if draft.kind == "text" and found and not draft.is_counted:
                label = "§{}" if "§" in before else "{}"
                return f"**{label}**" if before.rstrip("§ ").endswith(("**", "__")) else label
        return "**{}**"

    def _new_section(self, section: Heading) -> str:
        number = self.counter.next()
        others_are_numbered = any(other.number for other in self.layout.division.sections)
        if others_are_numbered and not has_label(section):
            self.layout.number_heading(section.block, number)
        return number

    def _heading(self, heading: Heading, stem: str) -> None:
        self._blocks(heading.blocks, stem)
        for below in heading.below:
            if below.block.line in self.layout.outline.bare_headings:
                self.given.append(self.counter.next(stem))
                self.layout.insert_before(below.block, f"{self.given[-1]} ")
            self._heading(below, below.number if below.has_clause_number else stem)

    def _blocks(self, blocks: list[Block], stem: str) -> None:
        lead_in = None
        for block in blocks:
            under, lead_in = lead_in or stem, None
            if block.kind == "paragraph":
                number = self._paragraph(block, stem)
                lead_in = number if number and plain(block.text).endswith(":") else None
            elif block.kind in ("bullets", "ordered"):
                for item in block.children:
                    self._item(item, under)
            elif block.kind == "table":
                for row in block.children[1:]:
                    self._row(row, under)
            elif block.kind == "quote" and is_alert(block):
                self._blocks(alert_contents(block), stem)

    def _item(self, item: Block, stem: str) -> None:
        first = item.children[0] if item.children else None
        if not (first and first.kind == "paragraph" and (number := self._paragraph(first, stem))):
            existing = self.drafts.get(item.line)
            self._blocks(item.children, existing.number if existing else stem)
            return
        # The item's other paragraphs are now part of its clause; its own list is of further rules.
        self._blocks([block for block in item.children if block.kind in ("bullets", "ordered")], number)
        self._pin(item.children[1:])

    def _pin(self, blocks: list[Block]) -> None:
        """An ordered item counts from the clause above it, so under a new one its number is written out."""
        for block in blocks:
            draft = self.drafts.get(block.line)
            if block.kind == "paragraph" and draft and draft.is_counted:
                self.layout.insert_before(block, f"{self.style.format(self.drafts.pop(block.line).number)} ")
            self._pin(block.children)

    def _paragraph(self, block: Block, stem: str) -> str | None:
        if number := self._take(block.line, stem):
            self.layout.insert_before(block, f"{self.style.format(number)} ")
        return number

    def _row(self, row: Block, stem: str) -> None:
        if number := self._take(row.line, stem):
            line = self.layout.source.lines[row.line]
            cell = line.lstrip(" \t>").removeprefix("|")
            is_empty = not row.children[0].text
            padding = min(len(cell) - len(cell.lstrip()), 1)
            ending = "" if is_empty and cell[padding : padding + 1] == " " else " "
            self.layout.insert(row.line, len(line) - len(cell) + padding, number + ending)

    def _take(self, line: int, stem: str) -> str | None:
        if line not in self.loose:
            return None
        self.loose.remove(line)
        self.given.append(self.counter.next(stem))
        return self.given[-1]


def _paragraph_lines(items: list[Block]) -> Iterator[int]:
    return (item.children[0].line for item in items if item.children)
