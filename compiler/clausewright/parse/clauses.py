"""Turning a numbered stretch of text into a clause, held to no weaker a form than was meant."""

import re
from functools import lru_cache
from itertools import pairwise

from clausewright.model.document import Clause
from clausewright.model.forms import Action, Allow, AnyForm, Escalate, EscalationRate, Rule, Waived
from clausewright.model.inputs import InputType
from clausewright.parse import problems
from clausewright.parse.behaviours import read_failure
from clausewright.parse.conditions import unmarked_comparison
from clausewright.parse.forms import later_forms, opens_form, read_form
from clausewright.parse.inline import without_links
from clausewright.parse.mistakes import MistakeError, excerpt
from clausewright.parse.numbers import section_of, split_number
from clausewright.parse.outline import Draft
from clausewright.parse.source import Source
from clausewright.parse.spelling import intended_defect, intended_form, resembles
from clausewright.parse.structure import lists_of_rules
from clausewright.parse.syntax import SYNTAX

_AS_A_ROW = "Make it a row of a table headed Clause, Failure and Required behaviour."
_LATER_ORDER = re.compile(
    r"[.;,] (?:but )?((?:never|always|do not|(?:the agent|it|you) must) .*)", re.IGNORECASE
)
_STOP_BEFORE_A_DIGIT = re.compile(r"[.!?;] (?=[0-9§])")


class ClauseReader:
    def __init__(self, source: Source, inputs: dict[str, InputType], untyped: set[str]) -> None:
        """`untyped` names the inputs whose rows could not be read."""
        self.source, self.inputs, self.untyped = source, inputs, untyped
        self.forms_seen: set[str] = set()  # with those that were attempted

    def read(self, draft: Draft) -> Clause:
        clause, text, form = f"§{draft.number}", draft.text, None
        try:
            form = self._form(draft, text)
        except MistakeError as mistake:
            self.source.report_mistake(mistake, range(draft.line, draft.end), clause)
        if self.untyped and isinstance(form, Escalate | Allow) and self.untyped & {*re.findall(r"\w+", text)}:
            form = None  # its condition cannot be checked until that row is mended
        if self.inputs and _is_held_in_prose(form, text):
            self._warn_of_comparison(draft, text)
        place = self.source.place(draft.line, draft.number)
        return Clause(clause, text, draft.section.title, place, draft.end, form, draft.context)

    def _form(self, draft: Draft, text: str) -> AnyForm:
        if draft.kind == "row" and opens_form(text) != "rule" and (cells := _failure_cells(draft)):
            return read_failure(without_links(cells[0]), without_links(cells[1]), self.inputs)
        if len(draft.parts) > 1:
            text = _from_the_form_on(draft)
        text = without_links(text)
        try:
            _check_numbers_inside(draft, text)
            if draft.bullets:
                _check_lists(draft)
            name, form = read_form(text, self.inputs)
        except MistakeError:
            self.forms_seen.add(opens_form(text) or "")
            raise
        self.forms_seen.add(name)
        if name == "prose":
            self._check_prose(draft, text)
        if name != "rule":
            self._check_one_form(name, text)
        if isinstance(form, Waived | EscalationRate) and (order := _LATER_ORDER.search(text)):
            message = f"{excerpt(order[1])} is a rule, and the clause that it stands in takes no case"
            raise MistakeError(problems.LIST_OF_RULES, message, "Give it a number of its own.", order[1])
        return form

    def _check_prose(self, draft: Draft, text: str) -> None:
        for part in [text] if draft.kind == "text" else draft.parts:
            if meant := intended_form(part):
                self.forms_seen.add(meant)
                message = f"{excerpt(part)} is nearly the form `{SYNTAX[meant].opening}`"
                fix = f"Start a plain rule with `Rule:`, or else write it as in:  {SYNTAX[meant].example}"
                raise MistakeError(problems.MISSPELT_FORM, message, fix, part)
        if defect := intended_defect(text, self.inputs):
            message = f"`{defect.capitalize()}` is built only from a row of a failure table"
            raise MistakeError(problems.MISSPELT_FORM, message, _AS_A_ROW, text)
        if section := draft.section.standard:
            usual = [f"`{syntax.opening}`" for syntax in SYNTAX.values() if syntax.section == section]
            fix = f"Start it with {', '.join(usual)} or `Rule:`." if usual else "Start it with `Rule:`."
            if section == "Failure modes":
                fix = _AS_A_ROW
            raise MistakeError(problems.NO_FORM, f"the clause has none of the forms of {section}", fix, text)

    def _check_one_form(self, name: str, text: str) -> None:
        for later, rest in later_forms(text, after_a_label=name == "prose"):
            if name == "prose" and (later == "rule" or (later == "escalate" and "`" not in rest)):
                continue
            self.forms_seen.add(later)
            message = f"`{SYNTAX[later].opening}` stands in the middle of the clause, where it is not tested"
            raise MistakeError(problems.LIST_OF_RULES, message, "Start a new numbered clause with it.", rest)

    def _warn_of_comparison(self, draft: Draft, text: str) -> None:
        if found := unmarked_comparison(text, self.inputs):
            found = found.rstrip(".,`'\"")
            message = f"{excerpt(found)} is read as prose, so its threshold gets no boundary cases"
            fix = "Give the whole predicate in backticks, after `Escalate when` or `Allow … only when`."
            mistake = MistakeError(problems.UNMARKED_CONDITION, message, fix, found)
            self.source.report_mistake(mistake, range(draft.line, draft.end), f"§{draft.number}")


def _is_held_in_prose(form: AnyForm | None, text: str) -> bool:
    if isinstance(form, Escalate | Allow):
        return form.condition is None
    return isinstance(form, Action) or (isinstance(form, Rule) and not opens_form(text))


def _check_numbers_inside(draft: Draft, text: str) -> None:
    """A formatter joins the lines of a paragraph, and with them any clauses that had a line each."""
    for stop in _STOP_BEFORE_A_DIGIT.finditer(text):
        number, rest = split_number(text[stop.end() : stop.end() + 80])
        if section_of(number) == section_of(draft.number) and (rest[:1].isupper() or opens_form(rest)):
            message = f"{number} stands in the middle of a line, where it starts no clause"
            raise MistakeError(
                problems.HIDDEN_CLAUSE, message, "Give it a paragraph or an item of its own.", number
            )


def _check_lists(draft: Draft) -> None:
    for bullets in lists_of_rules(draft):
        message = f"{len(bullets.children)} rules are listed under one number"
        fix = "Give each item a number of its own (`clausewright number` does), or make them one sentence."
        at = next((block.text for block in bullets.children[0].children), "").partition("\n")[0]
        raise MistakeError(problems.LIST_OF_RULES, message, fix, at)


def _from_the_form_on(draft: Draft) -> str:
    """A heading or a row's first cells may only give the clause a title, with the form after it."""
    parts = [part for part in draft.parts if part]
    if draft.kind != "text" and not opens_form(" ".join(parts)):
        parts = parts[next((index for index, part in enumerate(parts) if opens_form(part)), 0) :]
    if draft.bullets and opens_form(" ".join(parts)) == "required_fields":
        return " ".join(parts).replace("` `", "`, `")
    if draft.kind == "row":
        return " | ".join(parts)
    # A heading or a paragraph ends its sentence, with a full stop or without.
    ends = [
        "." if part[-1] not in ".!?:;," and (after[:1].isupper() or opens_form(after)) else ""
        for part, after in pairwise([*parts, ""])
    ]
    return " ".join(map(str.__add__, parts, ends))


def _failure_cells(draft: Draft) -> tuple[str, str] | None:
    """A failure table is known by its header anywhere, and by its three columns under Failure modes."""
    failure, behaviour = _column(draft.columns, "failure"), _column(draft.columns, "behaviour")
    if failure is not None and behaviour is not None and failure != behaviour:
        return draft.parts[failure], draft.parts[behaviour]
    if draft.section.standard == "Failure modes" and len(draft.columns) == 3:
        return draft.parts[1], draft.parts[2]
    return None


@lru_cache(maxsize=64)
def _column(columns: tuple[str, ...], word: str) -> int | None:
    for index, title in enumerate(columns):
        if any(resembles(typed, word) for typed in title.lower().split()):
            return index
    return None
