"""Reading the Inputs table."""

from lark import UnexpectedInput

from clausewright.model.inputs import InputType
from clausewright.parse.blocks import Block
from clausewright.parse.grammars import parser
from clausewright.parse.inline import plain
from clausewright.parse.mistakes import MistakeError, excerpt
from clausewright.parse.problems import BAD_INPUT, RULE_IN_COMMENTARY
from clausewright.parse.source import Source
from clausewright.parse.wording import rule_word

MAX_PLACES = 24
_TYPES = "Use `text`, `yes/no`, `whole number`, `decimal, 2 places`, `date` or `one of a, b, c`."
_SIMPLE = {
    "text": InputType("text"),
    "yes_no": InputType("yes/no"),
    "whole_number": InputType("whole number"),
    "date": InputType("date"),
}


def read_inputs(tables: list[Block], source: Source) -> tuple[dict[str, InputType], set[str]]:
    """The inputs, and those whose rows were reported. These pass for text, so that no use is unknown."""
    inputs: dict[str, InputType] = {}
    named = set()
    for table in tables:
        header, *rows = table.children
        columns = [plain(cell.text).lower().removesuffix("s") for cell in header.children]
        if "input" not in columns or "type" not in columns:
            fix = "Head it `| Input | Type |`."
            source.report(BAD_INPUT, header.line, "the Inputs table lacks an Input or a Type column", fix)
            named |= {plain(row.children[0].text).strip("`") for row in rows}
            continue
        for row in rows:
            cells = [plain(cell.text) for cell in row.children]
            try:
                if any(cells):
                    _add(inputs, cells, columns.index("input"), columns.index("type"))
            except MistakeError as mistake:
                source.report_mistake(mistake, range(row.line, row.end))
                named.add(cells[columns.index("input")].strip("`"))
    untyped = named - inputs.keys()
    return inputs | dict.fromkeys(sorted(untyped), _SIMPLE["text"]), untyped


def _add(inputs: dict[str, InputType], cells: list[str], name_at: int, type_at: int) -> None:
    name = _read_name(cells[name_at])
    if name in inputs:
        raise MistakeError(BAD_INPUT, f"the input `{name}` is declared twice", "Keep one row.", name)
    inputs[name] = _read_type(cells[type_at])
    for index, note in enumerate(cells):
        if index not in (name_at, type_at) and (word := rule_word(note)):
            message = f"“{word}” states a rule in the Inputs table, where nothing is tested"
            raise MistakeError(RULE_IN_COMMENTARY, message, "Make the rule a numbered clause.", word)


def _read_name(text: str) -> str:
    try:
        return str(parser("inputs").parse(text, "name").children[0])
    except UnexpectedInput:
        fix = "Use letters, digits and underscores, as in `invoice_id`."
        raise MistakeError(BAD_INPUT, f"{excerpt(text)} cannot be an input's name", fix, text) from None


def _read_type(text: str) -> InputType:
    text = text.removesuffix(".")
    try:
        tree = parser("inputs").parse(text.strip("`") if text.startswith("`") else text, "type")
    except UnexpectedInput:
        raise MistakeError(BAD_INPUT, f"{excerpt(text)} is not a type", _TYPES, text) from None
    values = [str(token).strip('"` ') for token in tree.children]
    if tree.data == "decimal":
        if int(values[0]) > MAX_PLACES:
            raise MistakeError(BAD_INPUT, f"a decimal has at most {MAX_PLACES} places", "Use fewer.", text)
        return InputType("decimal", places=int(values[0]))
    if tree.data == "one_of":
        if len(set(values)) < len(values):
            raise MistakeError(BAD_INPUT, "a choice is listed twice", "List each once.", text)
        return InputType("one of", choices=tuple(values))
    return _SIMPLE[tree.data]
