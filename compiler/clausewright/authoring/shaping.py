"""Small changes of layout that let an imported policy be numbered well."""

import re

from clausewright.authoring.layout import Layout
from clausewright.parse.blocks import Block
from clausewright.parse.inline import plain
from clausewright.parse.sections import Heading

_LISTS = ("bullets", "ordered", "table")
_LONGEST_HEADING = 100
_LONE_TAG = re.compile(r"</?(?!(pre|script|style|textarea)\b)[A-Za-z][^<>]*>\s*")


def set_tags_apart(text: str) -> str:
    """Prompts wrap rules in tags such as `<rules>`. With no blank line between, those rules are raw HTML."""
    layout = Layout(text)
    lines = layout.source.lines
    for block in layout.blocks:
        if block.kind in ("fence", "code") or block.text.startswith("<!--"):
            continue
        for line in range(block.line, block.end):
            if _LONE_TAG.fullmatch(lines[line]):
                if line > block.line and lines[line - 1] and not _LONE_TAG.fullmatch(lines[line - 1]):
                    layout.insert(line, 0, "\n")
                if lines[line + 1]:
                    layout.insert(line, len(lines[line]), "\n")
    return layout.edited()


def shape_for_numbering(text: str) -> str:
    layout = Layout(text)
    _detach_lead_ins(layout, layout.blocks)
    layout = Layout(layout.edited())
    loose = {found.line for found in layout.outline.loose}
    for section in layout.division.sections:
        _make_headings(layout, section, loose)
    _add_clause_columns(layout, loose)
    return layout.edited()


def _detach_lead_ins(layout: Layout, blocks: list[Block], in_item: bool = False) -> None:
    """With no blank line above it, Markdown makes `If it is off:` the tail of the item before."""
    for block in blocks:
        if block.kind != "quote":
            _detach_lead_ins(layout, block.children, block.kind == "item")
        if in_item and block.kind == "paragraph" and block.end - block.line > 1:
            last = layout.source.lines[block.end - 1]
            if not last[:1].isspace() and not last[:1].islower() and plain(last).endswith(":"):
                layout.insert(block.end - 1, 0, "\n")


def _make_headings(layout: Layout, heading: Heading, loose: set[int]) -> None:
    """A lead-in such as "The agent does not:" is no rule by itself, so it becomes its list's heading.

    That is done only where no other text follows, which would fall under the heading too.
    """
    blocks = [block for block in heading.blocks if block.kind == "paragraph" or block.kind in _LISTS]
    while len(blocks) > 1 and heading.block.level < 6:
        items, lead_in = blocks.pop(), blocks.pop()
        words = plain(lead_in.text)
        is_label = words.endswith(":") and ". " not in words and len(words) <= _LONGEST_HEADING
        if not (items.kind in _LISTS and is_label and lead_in.line in loose and "\n" not in lead_in.text):
            break
        if any(below.block.level > heading.block.level + 1 for below in heading.below[:1]):
            break
        layout.insert_before(lead_in, f"{'#' * (heading.block.level + 1)} ")
    for below in heading.below:
        _make_headings(layout, below, loose)


def _add_clause_columns(layout: Layout, loose: set[int]) -> None:
    for table in layout.blocks:
        rows = [row for row in table.children[1:] if any(cell.text for cell in row.children)]
        if (
            table.kind != "table"
            or not rows
            or not all(row.line in loose and row.children[0].text for row in rows)
        ):
            continue
        for line in range(table.line, table.end):
            cell = {table.line: "Clause", table.line + 1: "------"}.get(line, "")
            content = layout.source.lines[line].lstrip()
            closed = "" if content.startswith("|") else "| "
            layout.insert(line, len(layout.source.lines[line]) - len(content), f"| {cell} {closed}")
