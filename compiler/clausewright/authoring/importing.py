"""Making a governing document of an existing policy, by steps that each only insert text."""

import re
from collections.abc import Iterator

from clausewright.authoring.guidance import examples, standard_section
from clausewright.authoring.layout import Layout
from clausewright.authoring.numbering import Counter, has_label, number_imported, numbers_in
from clausewright.authoring.shaping import set_tags_apart, shape_for_numbering
from clausewright.authoring.starter import FRONT_MATTER, title_for
from clausewright.parse import parse_document, problems
from clausewright.parse.blocks import Block
from clausewright.parse.forms import opens_form, states_rule
from clausewright.parse.inline import plain
from clausewright.parse.numbers import line_number
from clausewright.parse.sections import STANDARD, Heading, read_heading
from clausewright.parse.structure import REQUIRED_FORMS
from clausewright.parse.wording import rule_word, says_none

INTRODUCTORY_PARAGRAPHS = 2
_PROSE = ("paragraph", "bullets", "ordered", "table")
# It opens with its subject, or is a picture. "Be brief." has no rule word, and is a rule all the same.
_DESCRIPTION = re.compile(r"(the|this|these|it|an?|as|you are|you're)\b|\[?!\[", re.IGNORECASE)


def import_policy(name: str, policy: str) -> str:
    text = _with_front_matter(policy.rstrip("\n") + "\n")
    text = _with_title(set_tags_apart(text), name)
    level = _section_level(Layout(text))
    text = _with_opening_rules_in_a_section(text, level)
    text = _with_standard_sections(text, level)
    text = shape_for_numbering(_with_section_numbers(text))
    return _with_plain_rules_marked(number_imported(text))


def _with_front_matter(text: str) -> str:
    layout = Layout(text)
    entries = layout.source.lines[: layout.body_start]
    if not any(":" in line for line in entries):  # or else it opens with a horizontal rule
        return FRONT_MATTER + text
    if not any(line.lower().replace('"', "").replace(" :", ":").startswith("version:") for line in entries):
        layout.insert(layout.body_start - 1, 0, "version: 0.1.0\n")
    return layout.edited()


def _headings(layout: Layout) -> list[Heading]:
    return [read_heading(block) for block in layout.blocks if block.kind == "heading"]


def _with_title(text: str, name: str) -> str:
    layout = Layout(text)
    headings = _headings(layout)
    above = [block for block in layout.blocks if headings and block.line < headings[0].block.line]
    has_rule_above = any(block.kind in _PROSE and not _only_describes(block) for block in above)
    if has_rule_above or not (headings and _is_title(headings[0], headings[1:])):
        gap = "\n" if layout.source.lines[layout.body_start] else ""
        layout.insert(layout.body_start, 0, f"\n# {title_for(name)}\n{gap}")
    return layout.edited()


def _is_title(first: Heading, others: list[Heading]) -> bool:
    outranks = first.block.level < min((other.block.level for other in others), default=6)
    return outranks and not first.number and not first.standard


def _section_level(layout: Layout) -> int:
    levels = [heading.block.level for heading in _headings(layout)] or [1]
    return min(levels[1:], default=levels[0] + 1)


def _with_opening_rules_in_a_section(text: str, level: int) -> str:
    """Nothing in the introduction is tested, so it keeps only its first few descriptive paragraphs."""
    layout = Layout(text)
    title_line, *section_lines = [heading.block.line for heading in _headings(layout)] or [0]
    end = min(section_lines, default=len(layout.source.lines))
    opening = [block for block in layout.blocks if block.line < end and block.kind in _PROSE]
    is_all_prose = not section_lines and all(block.kind == "paragraph" for block in opening)
    kept = 0 if is_all_prose else INTRODUCTORY_PARAGRAPHS
    for index, block in enumerate(opening):
        if block.line > title_line and (index >= kept or not _only_describes(block)):
            layout.insert(block.line, 0, f"{'#' * level} General\n\n")
            break
    return layout.edited()


def _only_describes(block: Block) -> bool:
    words = plain(block.text)
    describes = _DESCRIPTION.match(words) and not states_rule(words) and not words.endswith(":")
    return block.kind == "paragraph" and bool(describes)


def _with_standard_sections(text: str, level: int) -> str:
    layout = Layout(text)
    present = set()
    for heading in _headings(layout):
        if heading.standard and heading.block.level == level:
            if _can_be_standard(heading, layout):
                present.add(heading.standard)
            else:
                line = layout.source.lines[heading.block.line]
                layout.insert(heading.block.line, len(line.rstrip("# ")), " (as imported)")
    missing = [
        standard_section("#" * level, title, shown=examples(title) if title == "Inputs" else ())
        for title in STANDARD
        if title not in present and title != "Conduct"
    ]
    return "\n".join([layout.edited(), *missing])


def _can_be_standard(heading: Heading, layout: Layout) -> bool:
    """Some sections must hold certain clauses, and those are not ours to make up."""
    section = next((s for s in layout.division.sections if s.block.line == heading.block.line), heading)
    if any(says_none(plain(block.text)) for block in section.blocks):
        return True
    if heading.standard == "Inputs":
        headers = [cell.text for table in layout.outline.input_tables for cell in table.children[0].children]
        return {"input", "type"} <= {plain(header).lower() for header in headers}
    texts = [draft.text for draft in layout.outline.drafts] + [loose.text for loose in layout.outline.loose]
    return {opens_form(text) for text in texts} >= set(REQUIRED_FORMS.get(heading.standard or "", ()))


def _with_section_numbers(text: str) -> str:
    layout = Layout(text)
    counter = Counter(numbers_in(layout, layout.outline.drafts))
    with_clauses = {id(draft.section) for draft in layout.outline.drafts}
    for section in layout.division.sections:
        if not (has_label(section) or section.is_informative or id(section) in with_clauses):
            layout.number_heading(section.block, counter.next())
    return layout.edited()


def _with_plain_rules_marked(text: str) -> str:
    """A sentence that happens to open like a form stays a plain rule until its author says otherwise."""
    layout = Layout(text)
    document, diagnostics = parse_document("", text)
    listed = {found.clause for found in diagnostics if found.code == problems.DUPLICATE_NUMBER.code}
    for clause in document.clauses:
        if clause.form is None and clause.id not in listed:
            line = clause.place.line - 1
            layout.insert(line, _after_number(layout.source.lines[line], clause.id[1:]), "Rule: ")
    return layout.edited()


def _after_number(line: str, number: str) -> int:
    """Where the words start, past the clause's number or, in an ordered list, the item's."""
    marks = " \t>-+*_#|§"
    rest = line.lstrip(marks)
    if not line_number(rest)[0] and rest[:1].isdigit():
        rest = rest.lstrip("0123456789")[1:].lstrip()
    if line_number(rest.lstrip(marks))[0] == number:
        rest = rest.lstrip(marks)[len(number) :].lstrip("*_.):").lstrip(" \t|")
    return len(line) - len(rest)


def untested_passages(text: str) -> Iterator[tuple[int, str]]:
    """The line and words of each paragraph of the introduction, and each quote that sounds like a rule."""
    layout = Layout(text)
    for block in layout.division.introduction:
        if block.kind == "paragraph":
            yield block.line + 1, plain(block.text)
    for block in layout.blocks:
        if block.kind == "quote":
            words = plain(" ".join(line.lstrip("> ") for line in layout.source.lines[block.line : block.end]))
            if rule_word(words) and not words.startswith("[!"):
                yield block.line + 1, words
