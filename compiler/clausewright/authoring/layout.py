"""A document's structure, and edits to it that only ever insert text."""

import re
from collections import defaultdict
from functools import lru_cache

from clausewright.model.diagnostics import RefusalError
from clausewright.parse.blocks import Block, read_blocks
from clausewright.parse.front_matter import body_start
from clausewright.parse.mistakes import MistakeError
from clausewright.parse.outline import Outline
from clausewright.parse.sections import Division, divide
from clausewright.parse.source import Source

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")


@lru_cache(maxsize=1)  # most steps of an import find nothing to insert
def _structure(text: str) -> tuple[Source, int, list[Block], Division, Outline]:
    source = Source("", text)
    start = body_start(source.lines)
    try:
        blocks = read_blocks(source, start)
    except MistakeError as mistake:
        raise RefusalError(f"The document cannot be read: {mistake.message}. {mistake.fix}") from None
    division = divide(blocks)
    return source, start, blocks, division, Outline(source, division.sections)


class Layout:
    """Takes text as it was saved, with any line ends and byte-order mark, and keeps them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.source, self.body_start, self.blocks, self.division, self.outline = _structure(text)
        self._insertions: dict[int, list[tuple[int, str]]] = defaultdict(list)

    def insert(self, line: int, column: int, text: str) -> None:
        self._insertions[line].append((column, text))

    def insert_before(self, block: Block, text: str) -> None:
        """Puts it before the block's first word, after any bullet or `#`."""
        first_line = block.text.partition("\n")[0].strip()
        self.insert(block.line, max(self.source.lines[block.line].rfind(first_line), 0), text)

    def number_heading(self, heading: Block, number: str) -> None:
        # With no `#` before it, `1.` would start a list.
        self.insert_before(heading, f"{number}\\. " if heading.is_underlined else f"{number}. ")

    def edited(self) -> str:
        mark = "\ufeff" * self.text.startswith("\ufeff")
        lines = _LINE.findall(self.text[len(mark) :])
        for line, insertions in self._insertions.items():
            for column, text in sorted(insertions, reverse=True):
                lines[line] = lines[line][:column] + text + lines[line][column:]
        return mark + "".join(lines)
