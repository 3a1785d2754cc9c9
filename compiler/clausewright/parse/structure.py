"""What a document as a whole must have, and must not."""

import re
from collections.abc import Iterator

from clausewright.model.diagnostics import did_you_mean
from clausewright.parse import hazards, problems
from clausewright.parse.blocks import Block, is_alert
from clausewright.parse.forms import opens_form, states_rule
from clausewright.parse.inline import plain, without_comments
from clausewright.parse.numbers import line_number, section_of
from clausewright.parse.outline import Draft, Outline
from clausewright.parse.sections import OPTIONAL, STANDARD, Division, Heading
from clausewright.parse.source import Source
from clausewright.parse.syntax import SYNTAX
from clausewright.parse.wording import ends_sentence, rule_word

REQUIRED_FORMS = {
    "Scope": ("adjacent_job",),
    "Source of authority": ("when_silent",),
    "Output contract": ("required_fields", "version_stamp"),
}
_POINTS_BELOW = re.compile(r"\b(the following|these|as follows|listed below)\b[^.]{0,200}\.$", re.IGNORECASE)
_EXAMPLES = re.compile(r"\b(examples?|for instance|such as|e\.g\.):?$", re.IGNORECASE)
_THING = re.compile(r"an?( [\w-]+){1,3}[.,;]?( and| or)?", re.IGNORECASE)


def check_introduction(blocks: list[Block], source: Source) -> None:
    for block in _prose(blocks, source):
        text = hazards.shown_text(block) if block.kind in ("code", "html") else without_comments(block.text)
        lines = text.split("\n")
        numbered = False
        for offset, line in enumerate(lines):
            number, rest = line_number(line.lstrip(" \t-+|"))
            if number and (not offset or ends_sentence(lines[offset - 1]) or rest[:1].isupper()):
                message = f"{number} is in the introduction, where nothing is tested"
                at = min(block.line + offset, block.end - 1)
                source.report(problems.RULE_IN_COMMENTARY, at, message, "Move it into a section.", number)
                numbered = True
        if not numbered and (word := states_rule(plain(text))):
            at = next((i for i in range(block.line, block.end) if word in source.lines[i]), block.line)
            message = f"“{word}” states a rule in the introduction, where nothing is tested"
            fix = "Move the rule into a section as a numbered clause, or reword the sentence."
            source.report(problems.RULE_IN_COMMENTARY, at, message, fix, word)


def _prose(blocks: list[Block], source: Source) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "quote" and not is_alert(block):
            hazards.check_quote(block, source)
        elif block.children:
            yield from _prose(block.children, source)
        elif block.kind != "fence":
            yield block


def check_sections(division: Division, outline: Outline, forms: set[str], source: Source) -> None:
    """`forms` names each form that the document has, or tries to have."""
    _check_all_present(division, source)
    applying = {id(draft.section) for draft in outline.drafts}
    for section, line in outline.nones:
        if id(section) in applying:
            message = f"{section.title} says None. but has clauses"
            source.report(problems.EMPTY_SECTION, line, message, "Remove this line.")
    answered = applying | {id(loose.section) for loose in outline.loose}
    answered |= {id(section) for section, _ in outline.nones}
    reported = sorted(diagnostic.place.line - 1 for diagnostic in source.diagnostics)
    for section, after in zip(division.sections, [*division.sections[1:], None], strict=False):
        if id(section) in applying:
            _check_required_forms(section, forms, source)
        elif id(section) not in answered and _is_empty(section, after, outline):
            lines = range(section.block.line + 1, after.block.line if after else len(source.lines))
            # A clause that was found but could not be read has been reported already.
            if not (section.blocks and any(line in lines for line in reported)):
                fix = "Add a numbered clause, or write `None.` if the section does not apply."
                message = f"the section “{section.title}” has no clause"
                source.report(problems.EMPTY_SECTION, section.block.line, message, fix)


def _is_empty(section: Heading, after: Heading | None, outline: Outline) -> bool:
    if section.standard:
        return not (section.standard == "Inputs" and outline.input_tables)
    holds_sections = after is not None and after.block.level > section.block.level
    return section.is_bare and not (section.is_informative or holds_sections)


def _check_all_present(division: Division, source: Source) -> None:
    present = {section.standard for section in division.sections}
    others = {section.title.capitalize(): section for section in division.sections if not section.standard}
    for title in STANDARD:
        if title in present or title in OPTIONAL:
            continue
        line = division.title.block.line if division.title else 0
        fix = f"Add `{'#' * division.level} {title}`, with `None.` below it if it does not apply."
        if near := next((other for name, other in others.items() if did_you_mean(name, [title])), None):
            line, fix = near.block.line, f"If this is that section, title it `{title}`. If not, add it."
        source.report(problems.MISSING_SECTION, line, f"the document has no {title} section", fix)


def _check_required_forms(section: Heading, forms: set[str], source: Source) -> None:
    for name in REQUIRED_FORMS.get(section.standard or "", ()):
        if name not in forms:
            opening, example = SYNTAX[name].opening, SYNTAX[name].example
            waiver = "" if name == "when_silent" else f" Or write:  {opening}: none."
            message = f"{section.standard} applies but has no `{opening}` clause"
            source.report(
                problems.MISSING_FORM, section.block.line, message, f"Add one, as in:  {example}{waiver}"
            )


def check_loose_text(outline: Outline, source: Source) -> None:
    for loose in outline.loose:
        fix = (
            "If it is a rule, give it a number (`clausewright number` does). "
            "If it is commentary, start it with `>`."
        )
        at = loose.block.text.partition("\n")[0].strip() if loose.line == loose.block.line else ""
        source.report(problems.LOOSE_TEXT, loose.line, "this text is outside any clause", fix, at)


def unique(drafts: list[Draft], source: Source) -> Iterator[Draft]:
    first: dict[str, Draft] = {}
    for draft in drafts:
        earlier = first.setdefault(draft.number, draft)
        if earlier is draft:
            yield draft
            continue
        message = f"§{draft.number} is already the number of the clause on line {earlier.line + 1}"
        fix = f"Give this clause a number that section {section_of(draft.number)} has not used."
        source.report(problems.DUPLICATE_NUMBER, draft.line, message, fix, draft.number, f"§{draft.number}")


def lists_of_rules(draft: Draft) -> Iterator[Block]:
    """A list is let be where it names things, gives examples, or adds detail to a finished sentence."""
    for lead, bullets in draft.bullets:
        items = [plain(item.children[0].text) for item in bullets.children if item.children]
        if len(items) < 2 or all(item.startswith("`") and item.rstrip(".,;").endswith("`") for item in items):
            continue
        names_things = all(map(_THING.fullmatch, items)) and not (rule_word(lead) or opens_form(draft.text))
        announces = not ends_sentence(lead) or _POINTS_BELOW.search(lead)
        announces_rules = announces and not (names_things or _EXAMPLES.search(lead))
        if announces_rules or any(rule_word(item) or opens_form(item) for item in items):
            yield bullets
