"""The document as a tree of Markdown blocks, so that the compiler sees what a reviewer sees rendered."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from msgspec import Struct

from clausewright.parse.mistakes import MistakeError
from clausewright.parse.problems import OVER_LIMIT
from clausewright.parse.source import Source

MAX_DEPTH = 20
MAX_BLOCK_CHARACTERS = 100_000

# A line that starts no other block, above a blank line or a bullet at the margin.
_LONE_LINE = re.compile(r"((?:\*\*)?(?:[^\W\d_]|§|[0-9]+\.[0-9])[^|\n]*)(?<!\s)\n(?:\n|[-+*] \S)")
_KINDS = {
    "paragraph_open": "paragraph",
    "lone_line": "paragraph",
    "heading_open": "heading",
    "bullet_list_open": "bullets",
    "ordered_list_open": "ordered",
    "list_item_open": "item",
    "blockquote_open": "quote",
    "table_open": "table",
    "tr_open": "row",
    "fence": "fence",
    "code_block": "code",
    "html_block": "html",
    "definition": "definition",
}
_CLOSERS = {name.replace("_open", "_close") for name in _KINDS if name.endswith("_open")}


class Block(Struct, gc=False):
    kind: str
    line: int
    end: int  # the line after its last
    text: str  # as typed, less the marks of the lists and quotes around it
    mark: str  # a fence's opening run, or the number typed before an ordered item
    children: list["Block"]
    level: int = 0  # of a heading

    @property
    def is_underlined(self) -> bool:
        """Of a heading: made by a line of dashes or equals signs below it, and not by `#`."""
        return self.end - self.line > 1


def _lone_line(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Most clauses are one line. Saying so first spares twenty rules a look, and halves the time."""
    found = _LONE_LINE.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or state.is_code_block(line) or len(found[1]) > MAX_BLOCK_CHARACTERS:
        return False
    token = state.push("lone_line", "p", 0)
    token.content, token.map, state.line = found[1], [line, line + 1], line + 1
    return True


# markdown-it drops whatever is nested past its own limit, so that must lie beyond ours.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_DEPTH, "inline_definitions": True})
_MARKDOWN.enable("table").block.ruler.before("table", "lone_line", _lone_line)


def read_blocks(source: Source, start: int) -> list[Block]:
    """The blocks from line `start` on. Raises MistakeError past a limit."""
    text = "\n" * start + "\n".join(source.lines[start:]) + "\n"
    root = Block("root", 0, 0, "", "", [])
    open_blocks = [root]
    for token in _MARKDOWN.block.parse(text, _MARKDOWN, {}, []) or ():
        name = token.type
        if name in _CLOSERS:
            open_blocks.pop()
        elif name == "inline":
            _fill(open_blocks[-1], token.content)
        elif name in _KINDS:
            line, end = token.map or (0, 0)
            mark = token.markup if name == "fence" else token.info
            block = Block(_KINDS[name], line, end, token.content, mark, [])
            open_blocks[-1].children.append(block)
            if name == "heading_open":
                block.level = int(token.tag[1])
            if token.nesting:
                open_blocks.append(block)
                if len(open_blocks) > MAX_DEPTH:
                    _check_depth(open_blocks, source)
    return root.children


def _fill(block: Block, text: str) -> None:
    if len(text) > MAX_BLOCK_CHARACTERS:
        message = (
            f"the text at line {block.line + 1} is over the limit of {MAX_BLOCK_CHARACTERS:,} characters"
        )
        raise MistakeError(OVER_LIMIT, message, "Split it into paragraphs.", text[:40].partition("\n")[0])
    if block.kind == "row":
        block.children.append(Block("cell", block.line, block.end, text, "", []))
    else:
        block.text = text


def _check_depth(open_blocks: list[Block], source: Source) -> None:
    if sum(block.kind in ("item", "quote") for block in open_blocks) > MAX_DEPTH:
        message = f"lists and quotes nest over the limit of {MAX_DEPTH} deep"
        raise MistakeError(OVER_LIMIT, message, "Flatten them.", source.lines[open_blocks[-1].line].strip())


def is_alert(quote: Block) -> bool:
    """`> [!IMPORTANT]` is drawn to be obeyed, so it is no plain quote."""
    start = quote.children[0].text[:12].upper() if quote.children else ""
    return start.startswith(("[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]"))


def alert_contents(alert: Block) -> list[Block]:
    """Its blocks, less the label."""
    first, *rest = alert.children
    words = first.text.partition("]")[2].lstrip(" ")
    return [Block(first.kind, first.line + words.startswith("\n"), first.end, words.strip(), "", []), *rest]
