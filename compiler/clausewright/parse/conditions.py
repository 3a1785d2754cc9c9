"""Reading a condition in backticks."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, cast

from lark import Tree, UnexpectedInput

from clausewright.model.conditions import And, Comparison, Condition, Count, Flag, Not, Operator, Or
from clausewright.model.inputs import InputType
from clausewright.parse.grammars import expected, parser, unread
from clausewright.parse.mistakes import MistakeError, excerpt
from clausewright.parse.problems import BAD_CONDITION, OVER_LIMIT, PARTIAL_CONDITION
from clausewright.parse.wording import ends_sentence

MAX_COMPARISONS = 32
MAX_DEPTH = 32

_SPELLINGS = {"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_LOGIC = re.compile(r"[<>=≤≥≠]| in \(|^not | (and|or) ", re.IGNORECASE)
_COMMA_IN_NUMBER = (
    "a number in the condition has a comma",
    "Write it in digits alone, as in `10000` or `2.5`.",
)
_REASON = re.compile(r"(,? because|,? so that|, since) (?![^.]*\b(unless|except|when|if)\b)", re.IGNORECASE)
_GOES_ON = (". or ", ". and ", ". unless ", ". except ", ". also when ", ". also if ")
_SIGNS = tuple("<>=≤≥≠")
_UNMARKED_COMPARISON = re.compile(r"\b(\w+) ?(?:[<>=!]=|[<>=≤≥≠]) ?\S+")


@lru_cache(maxsize=1024)
def read_condition(text: str) -> Condition:
    try:
        tree = parser("condition").parse(text, "condition")
    except UnexpectedInput as error:
        rest = unread(error, text)
        message, fix = _name_mistake(text, rest, expected(error))
        raise MistakeError(BAD_CONDITION, message, fix, rest or text) from None
    tests: list[Condition] = []
    condition = _build(tree, 0, tests)
    if len(tests) > MAX_COMPARISONS:
        message = f"the condition has {len(tests)} comparisons, and the limit is {MAX_COMPARISONS}"
        raise MistakeError(OVER_LIMIT, message, "Split it between clauses, or use `in (a, b)`.", text)
    return condition


def _build(tree: Tree[Any], depth: int, tests: list[Condition]) -> Condition:
    if depth > MAX_DEPTH:
        raise MistakeError(
            OVER_LIMIT, f"the condition nests over the limit of {MAX_DEPTH} deep", "Flatten it."
        )
    parts: list[Any] = tree.children
    if tree.data in ("condition", "conjunction"):
        operands = tuple(_build(part, depth + 1, tests) for part in parts)
        return Or(operands) if tree.data == "condition" else And(operands)
    if tree.data == "negated":
        return Not(_build(parts[0], depth + 1, tests))
    if tree.data == "flag":
        tests.append(Flag(str(parts[0])))
        return tests[-1]
    if tree.data in ("member", "not_member"):
        subject, operator, constants = parts[0], "in", parts[1].children
    elif tree.data == "prefix":
        subject, operator, constants = parts[0], "starts with", parts[1:]
    else:
        subject, operator, constants = parts[0], _SPELLINGS.get(parts[1], str(parts[1])), parts[2:]
        if tree.data == "reversed_comparison":
            subject, operator, constants = parts[2], _MIRRORED.get(operator, operator), parts[:1]
    _check_separators(constants)
    values = tuple(token[1:-1] if token.type == "STRING" else str(token) for token in constants)
    if isinstance(subject, Tree):
        name, where = cast(list[Any], subject.children)
        subject = Count(str(name), where and _build(where, depth + 1, tests))
    tests.append(
        Comparison(subject if isinstance(subject, Count) else str(subject), cast(Operator, operator), values)
    )
    return Not(tests[-1]) if tree.data == "not_member" else tests[-1]


def _check_separators(constants: list[Any]) -> None:
    """`in (1,000, 2,500)` would be read as four values. `in (100,200)` is two."""
    pairs = list(pairwise(constants))
    tight = [(a, b) for a, b in pairs if b.start_pos == a.end_pos + 1]
    for first, second in tight:
        if (
            f"{first}{second}".isdigit()
            and len(second) == 3
            and (second[0] == "0" or len(tight) < len(pairs))
        ):
            raise MistakeError(BAD_CONDITION, *_COMMA_IN_NUMBER, f"{first},{second}")


def _name_mistake(text: str, rest: str, wanted: set[str]) -> tuple[str, str]:
    read = text[: len(text) - len(rest)].rstrip()
    if rest[:1] == "," and read[-1:].isdigit() and rest[1:2].isdigit():
        return _COMMA_IN_NUMBER
    if rest[:1] in tuple("$€£¥%"):
        return "a number in the condition has a unit", "Write it in digits alone, as in `10000`."
    if rest[:1] in tuple("&|!"):
        return f"`{rest.split()[0][:2]}` is not part of a condition", "Write `and`, `or` or `not`."
    if rest[:1] in tuple("\"'") and rest.count(rest[0]) % 2:
        return "a quotation mark in the condition is never closed", "Close it."
    if text.count("(") != text.count(")"):
        return "the condition's brackets do not pair up", "Close each bracket that is opened."
    if rest[:1] in _SIGNS and read.endswith(_SIGNS):
        return "the comparison's sign is not known", "Use ==, !=, <, <=, > or >=."
    if rest[:1] in _SIGNS and "_AND" in wanted:
        return "comparisons are chained", "Join them with `and`, as in `amount > 1 and amount < 9`."
    if "BARE" in wanted:
        return (
            f"a value is missing after {excerpt(read[-40:])}",
            "Add a number, a date, a word or quoted text.",
        )
    if "NAME" in wanted:
        return "a comparison is missing from the condition", "Start each with a name, as in `amount > 100`."
    if wanted == {"_OPEN"}:
        return "`in` needs its values in round brackets", "Write them as in `cabin in (economy, business)`."
    if "OPERATOR" in wanted:
        message = f"{excerpt(rest or read)} is not a comparison"
        return message, "Compare a name with a constant by ==, !=, <, <=, >, >= or `in (a, b)`."
    return (
        f"{excerpt(rest or read)} does not continue the condition",
        'Join comparisons with `and` or `or`, and quote a value that has a space, as in "basic economy".',
    )


def read_predicate(text: str, inputs: dict[str, InputType]) -> Condition | None:
    """What follows `when`: a whole condition in backticks, or else prose."""
    if "`" not in text:
        return None
    pieces = text.split("`")
    ends = pieces[2][:2] in ("", " |") or ends_sentence(pieces[2][:1]) or _REASON.match(pieces[2])
    is_whole = not pieces[0] and ends
    for index in range(3 if is_whole else 1, len(pieces), 2):
        before, code, after = pieces[index - 1 : index + 2]
        if _LOGIC.search(code) or (not is_whole and _is_operand(before, code, after, inputs)):
            raise _partial(text)
    if is_whole and pieces[2].lower().startswith(_GOES_ON):
        raise _partial(text)
    return read_condition(pieces[1]) if is_whole else None


def _is_operand(before: str, name: str, after: str, inputs: dict[str, InputType]) -> bool:
    """Prose may speak of a tool or an input, as in "the `work_type` is absent from the schedule"."""
    if after.lstrip(" !").startswith(_SIGNS) or before.rstrip().endswith(_SIGNS):
        return True
    if name not in inputs:
        return False
    near = after.partition(". ")[0].split()[:5]
    compared = inputs[name].is_ordered and any(character.isdigit() for word in near for character in word)
    return compared or inputs[name].kind == "yes/no" or after.startswith(" in (")


def _partial(text: str) -> MistakeError:
    fix = (
        "Put the whole predicate in one pair of backticks and end the sentence there, or write it all in "
        "prose with none. A second trigger can have its own clause."
    )
    return MistakeError(PARTIAL_CONDITION, "the condition is only partly in backticks", fix, text)


def unmarked_comparison(text: str, inputs: dict[str, InputType]) -> str | None:
    """Prose that compares an input by a sign, as a condition would."""
    if not any(sign in text for sign in _SIGNS):
        return None
    return next((found[0] for found in _UNMARKED_COMPARISON.finditer(text) if found[1] in inputs), None)
