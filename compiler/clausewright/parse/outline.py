"""Finding each clause's number and extent, and whatever text belongs to none."""

from string import ascii_lowercase

from msgspec import Struct

from clausewright.parse import hazards
from clausewright.parse.blocks import Block, alert_contents, is_alert
from clausewright.parse.forms import opens_form
from clausewright.parse.inline import plain, without_comments
from clausewright.parse.numbers import follows, line_number, section_of, split_number
from clausewright.parse.problems import AMBIGUOUS_NUMBER, EMPTY_SECTION, HIDDEN_CLAUSE, QUOTE_IN_CLAUSE
from clausewright.parse.sections import Heading
from clausewright.parse.source import Source
from clausewright.parse.wording import ends_sentence, gives_an_order, says_none


class Draft(Struct, gc=False):
    """A clause whose form has not been read yet."""

    number: str
    line: int
    end: int
    parts: list[str]  # plain text: one for each block, or each cell
    section: Heading
    context: tuple[str, ...]
    kind: str = "text"  # or "heading", or "row"
    is_counted: bool = False  # its number is not written out, but is its place in an ordered list
    columns: tuple[str, ...] = ()  # a row's headers, one for each part
    bullets: tuple[tuple[str, Block], ...] = ()  # each unnumbered list inside it, after the text before it

    @property
    def text(self) -> str:
        return (" | " if self.kind == "row" else " ").join(filter(None, self.parts))


class Loose(Struct):
    """Text in a section that no clause holds."""

    block: Block
    line: int
    text: str
    under: str  # the number of the nearest numbered heading or clause above it
    section: Heading


class Setting(Struct, frozen=True, gc=False):
    """Where a block stands."""

    under: str
    context: tuple[str, ...] = ()
    owner: Draft | None = None  # the clause that unnumbered text here belongs to


class Outline:
    def __init__(self, source: Source, sections: list[Heading]) -> None:
        self.source = source
        self.drafts: list[Draft] = []
        self.loose: list[Loose] = []
        self.nones: list[tuple[Heading, int]] = []  # each section that says None., and the line
        self.bare_headings: dict[int, Heading] = {}  # the line of each that holds no clause, and its section
        self.input_tables: list[Block] = []
        self.group_numbers: set[str] = set()
        for self.section in sections:
            if not self.section.is_informative:
                self._contents(self.section, Setting(self.section.number))

    def _contents(self, heading: Heading, setting: Setting) -> None:
        hazards.check_heading(heading.block, self.source)
        self._blocks(heading.blocks, setting)
        for below in heading.below:
            if below.is_informative:
                continue
            if below.has_clause_number:
                self._numbered_heading(below, setting)
            elif setting.owner:
                self._text(below.block, below.block.line, plain(below.block.text), setting)
                self._contents(below, setting)
            else:
                if below.title and below.is_bare:
                    fix = "Give it a clause number if it is a rule, or else put clauses below it."
                    self.source.report(EMPTY_SECTION, below.block.line, "this heading holds no clause", fix)
                    self.bare_headings[below.block.line] = self.section
                self._contents(below, Setting(setting.under, (*setting.context, below.title)))

    def _numbered_heading(self, heading: Heading, setting: Setting) -> None:
        index = len(self.drafts)
        draft = self._start(heading.number, heading.block.line, heading.block.end, heading.title, setting)
        draft.kind = "heading"
        mark = len(self.source.diagnostics)
        self._contents(heading, self._inside(draft))
        is_a_rule = opens_form(heading.title) or gives_an_order(heading.title)
        if len(draft.parts) > 1 or len(self.drafts) == index + 1 or is_a_rule:
            return
        # A heading above 5.2.1 is a group. One above 5.3 is a clause, which has a sibling below it.
        if self.drafts[index + 1].number.removeprefix(heading.number)[:1] in (".", *ascii_lowercase):
            del self.drafts[index]
            self.group_numbers.add(heading.number)
            # It has turned out to be a group, where a quote is commentary.
            quotes = {block.line + 1 for block in heading.blocks if block.kind == "quote"}
            self.source.diagnostics[mark:] = [
                found
                for found in self.source.diagnostics[mark:]
                if found.clause != f"§{draft.number}" or found.place.line not in quotes
            ]

    def _blocks(self, blocks: list[Block], setting: Setting) -> None:
        draft = None
        for block in blocks:
            lead_in, draft = draft, None
            if block.kind in ("paragraph", "heading"):
                draft = self._paragraph(block, setting)
            elif block.kind in ("bullets", "ordered"):
                context = setting.context
                if lead_in and lead_in.parts[0].endswith(":"):  # "The agent does not:" bears on each item
                    context += (lead_in.parts[0],)
                self._list(block, Setting(setting.under, context, setting.owner))
            elif block.kind == "table":
                self._table(block, setting)
            elif block.kind == "quote":
                self._quote(block, setting)
            elif block.kind == "definition":
                self._definition(block, setting)
            elif block.kind in ("code", "html") and not hazards.hides_clause(block, self.source):
                self._text(block, block.line, plain(hazards.shown_text(block)), setting)

    def _list(self, block: Block, setting: Setting) -> None:
        owner, lead = setting.owner, setting.owner.parts[-1] if setting.owner else ""
        unnumbered = []
        for index, item in enumerate(block.children):
            implied = self._implied_number(block, index, setting.under) if block.kind == "ordered" else ""
            rest, draft = item.children, None
            if rest and rest[0].kind in ("paragraph", "heading"):
                draft, rest = self._paragraph(rest[0], setting, implied), rest[1:]
            elif rest and implied:
                draft = self._start(implied, item.line, item.line + 1, "", setting)
            if draft is None:
                unnumbered.append(item)
            if rest:
                self._blocks(rest, self._inside(draft) if draft else setting)
        if owner and unnumbered:
            owner.bullets += ((lead, Block("bullets", unnumbered[0].line, block.end, "", "", unnumbered)),)

    def _implied_number(self, block: Block, index: int, under: str) -> str:
        first, item = block.children[0], block.children[index]
        shown = int(first.mark) + index
        if not under or (item.children and line_number(item.children[0].text[:40])[0]):
            return ""
        if int(item.mark) != shown and any(other.mark != first.mark for other in (item, block.children[1])):
            message = f"this item is typed as {item.mark} and shown as {shown}"
            fix = f"Count the list in order, or write the numbers out, as in `- **{under}.{item.mark}**`."
            self.source.report(AMBIGUOUS_NUMBER, item.line, message, fix, item.mark)
        return f"{under}.{shown}"

    def _paragraph(self, block: Block, setting: Setting, implied: str = "") -> Draft | None:
        """Returns the last clause that starts in it."""
        text = block.text
        if "|" in text and hazards.is_broken_table(block, self.source):
            return None
        if "<" in text:
            hazards.check_line_breaks(block, self.source)
        if "\n" not in text:
            return self._piece(block, block.line, block.end, text, setting, implied)
        lines = without_comments(text).split("\n")
        starts = [0, *self._later_starts(block, lines, line_number(lines[0])[0] or implied, setting)]
        draft = None
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            piece = "\n".join(lines[start:end]).strip()
            if end < len(lines):
                piece = piece.removesuffix("\\")
            draft = self._piece(block, block.line + start, block.line + end, piece, setting, implied)
        return draft

    def _piece(
        self, block: Block, line: int, end: int, raw: str, setting: Setting, implied: str
    ) -> Draft | None:
        number, text = split_number(plain(raw))
        if number or implied:
            draft = self._start(number or implied, line, end, text, setting)
            draft.is_counted = not number
            return draft
        self._text(block, line, text, setting)
        return None

    def _later_starts(self, block: Block, lines: list[str], current: str, setting: Setting) -> list[int]:
        """The lines after a block's first at which a new clause starts."""
        starts = []
        if not current and setting.owner:
            current = self.drafts[-1].number
        for index in range(1, len(lines)):
            line = lines[index].lstrip()
            is_bullet = line[:2] in ("- ", "+ ", "* ")  # indented too far to be a list item
            number, rest = line_number(line[2:] if is_bullet else line)
            if not number:
                continue
            runs_on = not (
                ends_sentence(lines[index - 1]) or rest[:1].isupper() or line[0] in "*_" or opens_form(rest)
            )
            if runs_on and section_of(number) != section_of(current or setting.under):
                continue  # a quantity or a reference, which wrapping happened to put first
            if not is_bullet and (follows(number, current) if current else not runs_on):
                starts.append(index)
                current = number
                continue
            message = f"{number} starts a line inside {f'§{current}' if current else 'other text'}"
            fix = (
                "If it is a clause, give it a paragraph or a list item of its own. "
                "If not, wrap the line so that it does not start with the number."
            )
            self.source.report(HIDDEN_CLAUSE, block.line + index, message, fix, number)
        return starts

    def _table(self, table: Block, setting: Setting) -> None:
        header, *rows = table.children
        columns = tuple(plain(cell.text) for cell in header.children)
        if number := split_number(columns[0])[0]:
            fix = "Put a header above it, such as `| Clause | Failure | Required behaviour |`."
            self.source.report(HIDDEN_CLAUSE, header.line, f"{number} is the table's header", fix, number)
        for row in rows:
            hazards.check_cells(row, self.source)
        if self.section.standard == "Inputs" and not any(line_number(r.children[0].text)[0] for r in rows):
            self.input_tables.append(table)
            return
        heads = " | ".join(columns)
        if not rows and not number:
            self._text(table, table.line, heads, setting)
        for row in rows:
            for cell in row.children:
                hazards.check_line_breaks(cell, self.source)
            cells = [plain(cell.text) for cell in row.children]
            number, rest = split_number(cells[0])
            if number:
                draft = self._start(number, row.line, row.end, rest, setting)
                draft.kind, draft.columns, draft.parts = "row", columns, [rest, *cells[1:]]
            elif any(cells):
                if setting.owner and heads:
                    self._text(table, table.line, heads, setting)
                    heads = ""
                self._text(row, row.line, " | ".join(cells), setting)

    def _quote(self, quote: Block, setting: Setting) -> None:
        hazards.check_quote(quote, self.source)
        if is_alert(quote):
            self._blocks(alert_contents(quote), setting)
            return
        cut = self.drafts[-1] if self.drafts and self.drafts[-1].end == quote.line else None
        if cut and (cut.kind != "text" or ends_sentence(cut.parts[-1])):
            cut = None
        if draft := setting.owner or cut:
            fix = "Remove the `>` if this is part of the rule; if it is commentary, make it an HTML comment."
            message = f"§{draft.number} has a block quote inside it"
            self.source.report(QUOTE_IN_CLAUSE, quote.line, message, fix, ">", f"§{draft.number}")

    def _definition(self, block: Block, setting: Setting) -> None:
        """A link's target is not shown, but a footnote is, and `[5.2]: …` is meant to be."""
        text = " ".join(self.source.lines[block.line : block.end]).strip()
        label, _, target = text.partition("[")[2].partition("]:")
        if label.startswith("^") or (split_number(label)[0] and not set(target) & set("#/")):
            self._text(block, block.line, plain(text), setting)

    def _start(self, number: str, line: int, end: int, text: str, setting: Setting) -> Draft:
        draft = Draft(number, line, end, [text], self.section, setting.context)
        self.drafts.append(draft)
        return draft

    def _inside(self, draft: Draft) -> Setting:
        return Setting(draft.number, (*draft.context, draft.parts[0]), draft)

    def _text(self, block: Block, line: int, text: str, setting: Setting) -> None:
        if not text:
            return
        if setting.owner:
            setting.owner.parts.append(text)
            setting.owner.end = block.end
        elif not says_none(text):
            self.loose.append(Loose(block, line, text, setting.under, self.section))
        elif not setting.context:
            self.nones.append((self.section, line))
