"""Markdown that would swallow a clause."""

import re
from html import unescape

from markdown_it.rules_block.table import escapedSplit

from clausewright.parse.blocks import Block
from clausewright.parse.inline import after_line_breaks, has_open_comment, without_comments
from clausewright.parse.numbers import line_number
from clausewright.parse.problems import BROKEN_TABLE, HIDDEN_CLAUSE, LOOSE_TEXT, UNCLOSED
from clausewright.parse.source import Source

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_TABLE_LINE = re.compile(r"^\s*+(\|.*\||\|?[ :]*-+[ :]*\|[-|: ]*$)", re.MULTILINE)
_BLOCK_MARKS = " \t#-+*|>"


def check_closed(blocks: list[Block], source: Source) -> None:
    """Looks inside commentary too, since what is opened there runs on into the rules."""
    for block in blocks:
        if block.children:
            check_closed(block.children, source)
        elif block.kind == "fence":
            if not _is_closed(block):
                fix = f"Close it with a line that holds only {block.mark}."
                source.report(UNCLOSED, block.line, "this code fence is never closed", fix, block.mark)
        elif "<!--" in block.text and block.kind != "code" and has_open_comment(block.text):
            line = block.line + block.text.partition("<!--")[0].count("\n")
            source.report(UNCLOSED, line, "this comment is never closed", "Close it with `-->`.", "<!--")


def _is_closed(fence: Block) -> bool:
    lines = fence.text.split("\n")[:-1]
    # An opening line inside it shows that it took the closing line of a later fence.
    reopened = any(line.startswith(fence.mark) and line.strip(fence.mark[0] + " ") for line in lines)
    return fence.end - fence.line == len(lines) + 2 and not reopened


def shown_text(block: Block) -> str:
    """The words of indented code or raw HTML, each on the line where it was typed."""
    if block.kind == "code":
        return block.text
    text = without_comments(block.text).partition("<!--")[0]
    return unescape(_TAG.sub(lambda tag: "\t" + "\n" * tag[0].count("\n"), text))


def hides_clause(block: Block, source: Source) -> bool:
    """Reports each clause number in indented code or raw HTML."""
    where, fix = {
        "code": ("indented code", "Indent it by fewer than four spaces, or fence it if it is an example."),
        "html": ("raw HTML", "Write the clause in Markdown, with a blank line between it and any HTML."),
    }[block.kind]
    found = False
    for offset, line in enumerate(shown_text(block).split("\n")):
        for piece in line.split("\t"):
            if number := line_number(piece.lstrip(_BLOCK_MARKS))[0]:
                at = min(block.line + offset, block.end - 1)
                source.report(HIDDEN_CLAUSE, at, f"{number} is inside {where}", fix, number)
                found = True
    return found


def check_heading(heading: Block, source: Source) -> None:
    if heading.is_underlined and heading.text.rstrip("*_").endswith(".") and not line_number(heading.text)[0]:
        message = "the line of dashes below this sentence makes it a heading, which is not tested"
        source.report(LOOSE_TEXT, heading.line, message, "Number it, and put a blank line above the dashes.")
    for offset, line in enumerate(heading.text.split("\n")):
        if (offset or line[:1] == "|") and (number := line_number(line.lstrip(_BLOCK_MARKS))[0]):
            message = f"{number} is inside a heading, which the line of dashes below it makes"
            fix = "Put a blank line above the dashes."
            source.report(HIDDEN_CLAUSE, heading.line + offset, message, fix, number)


def check_line_breaks(block: Block, source: Source) -> None:
    for piece in after_line_breaks(block.text):
        number, rest = line_number(piece.lstrip(_BLOCK_MARKS))
        if number and rest[:1].isupper():
            message = f"{number} follows a `<br>`, which starts no clause"
            source.report(HIDDEN_CLAUSE, block.line, message, "Give it a row or an item of its own.", number)


def check_quote(quote: Block, source: Source) -> None:
    for line in range(quote.line, quote.end):
        unquoted = source.lines[line].lstrip(" \t-+*|")
        if number := line_number(unquoted)[0]:
            message = f"{number} continues the quote above it, so it is commentary"
            source.report(HIDDEN_CLAUSE, line, message, "Put a blank line before it.", number)


def is_broken_table(paragraph: Block, source: Source) -> bool:
    found = _TABLE_LINE.search(paragraph.text) if "|" in paragraph.text else None
    if found:
        fix = (
            "Start the table with a header and a `| --- |` line that have the same number of cells, "
            "and leave no blank line between its rows."
        )
        line = paragraph.line + paragraph.text.count("\n", 0, found.start())
        source.report(BROKEN_TABLE, line, "Markdown does not read this as a table", fix)
    return found is not None


def check_cells(row: Block, source: Source) -> None:
    cells = escapedSplit(source.lines[row.line].strip().removeprefix("|"))
    surplus = [cell.strip() for cell in cells[len(row.children) :] if cell.strip()]
    if surplus:
        message = (
            f"this row has more cells than the {len(row.children)} of its header, and Markdown drops them"
        )
        fix = "Remove the cell or add a column. Write a `|` that is part of the text as `\\|`."
        source.report(BROKEN_TABLE, row.line, message, fix, surplus[0])
