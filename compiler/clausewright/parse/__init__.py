"""Reading a governing document."""

from clausewright.model.diagnostics import Diagnostic
from clausewright.model.document import Document
from clausewright.parse import structure
from clausewright.parse.blocks import read_blocks
from clausewright.parse.clauses import ClauseReader
from clausewright.parse.front_matter import body_start, read_version
from clausewright.parse.hazards import check_closed, check_heading
from clausewright.parse.inline import plain, without_links
from clausewright.parse.inputs import read_inputs
from clausewright.parse.mistakes import MistakeError
from clausewright.parse.outline import Outline
from clausewright.parse.problems import NO_CLAUSES, OVER_LIMIT, UNCLOSED
from clausewright.parse.sections import divide
from clausewright.parse.source import Source

MAX_CHARACTERS = 16_000_000


def parse_document(path: str, text: str) -> tuple[Document, list[Diagnostic]]:
    """All that could be read, and every mistake of syntax or structure. It never raises."""
    source = Source(path, text)
    start = body_start(source.lines)
    version = read_version(source, start)
    try:
        if len(text) > MAX_CHARACTERS:
            message = f"the document is over the limit of {MAX_CHARACTERS:,} characters"
            raise MistakeError(OVER_LIMIT, message, "Split it into several specs.")
        blocks = read_blocks(source, start)
    except MistakeError as mistake:
        source.report_mistake(mistake, range(len(source.lines)))
        return Document(path, text, "", version, [], {}), source.diagnostics

    check_closed(blocks, source)
    is_cut_short = any(found.code == UNCLOSED.code for found in source.diagnostics)
    division = divide(blocks)
    if division.title:
        check_heading(division.title.block, source)
    structure.check_introduction(division.introduction, source)
    outline = Outline(source, division.sections)
    structure.check_loose_text(outline, source)
    reader = ClauseReader(source, *read_inputs(outline.input_tables, source))
    clauses = [reader.read(draft) for draft in structure.unique(outline.drafts, source)]
    if not is_cut_short:  # or whatever the open fence took would be reported as missing
        structure.check_sections(division, outline, reader.forms_seen, source)
    title = division.title.block if division.title else None
    if not clauses and not is_cut_short:
        fix = "Add a numbered clause to a section, as in `- **5.1** Escalate when …`."
        source.report(NO_CLAUSES, title.line if title else 0, "the document has no clause", fix)

    name = without_links(plain(title.text)) if title else ""
    diagnostics = sorted(source.diagnostics, key=lambda found: found.place)
    return Document(path, text, name, version, clauses, reader.inputs), diagnostics
