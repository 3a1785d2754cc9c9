"""What the model's types alone cannot say of a value: its short forms, and what makes it meaningless."""

import posixpath
import re
import shlex
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from clausewright.cases.composing import LOST, Quoted
from clausewright.cases.conversation import read_message
from clausewright.cases.parameters import read_parameters
from clausewright.cases.problems import (
    BAD_PATTERN,
    CHANGED_MEANING,
    EMPTY_ASSERTION,
    MISSING_FILE,
    WRONG_VALUE,
)
from clausewright.cases.reading import At, Reading, label
from clausewright.cases.shapes import SCALAR, Anything, JsonSchema, Shape
from clausewright.model.diagnostics import DiagnosticError, Place, did_you_mean
from clausewright.workspace.files import resolve

Step = Callable[[Any, At, Reading], Any]
_CLAUSE = re.compile(r"(?:§\s*)?([0-9]+[a-z]?(?:\.[0-9]+[a-z]?)*)\.?")
_CONDITIONAL = re.compile(r"[$^]|\\[AZBz]|\(\?<?!")

_WILDCARD = re.compile(r"(\(\?\w+\))?(\^|\$|\^?\.\*\$?)")
# Valid patterns that no reply would match, so that under `not_matches` they could never fail.
_SLIPS_IN_A_PATTERN = (
    (
        r"(\\.|\[(\\.|[^]\\])+\]|[^\\[])*?\$(\\s[*?]| \??)?(\\d|\[0-9|\(?[0-9])",
        "can never match there: `$` is the end of the text",
        "Write `\\$` for a dollar sign.",
    ),
    (
        r"/[^/]+/[gims]+$|/[^/]*[\\|*+][^/]*/$|r'.*'$|r\".*\"$",
        "would look for the marks around the pattern too",
        "Give the pattern alone, starting with `(?i)` to ignore case.",
    ),
    (
        r"(\\.|[^\\])*?\\\\[bdsw](?![a-z]{2})",
        "would look for a backslash",
        "Write each backslash once. Only double quotes need it twice.",
    ),
)


@dataclass
class Ruled(Shape):
    shape: Shape
    before: Step | None = None  # on the value as it was written
    after: Step | None = None  # on the value once read without fault
    short_form: JsonSchema | None = None

    def read(self, value: Any, at: At, reading: Reading) -> Any:
        faults = reading.faults
        if self.before and (value := self.before(value, at, reading)) is LOST:
            return reading.lose()
        value = self.shape.read(value, at, reading)
        if self.after and reading.faults == faults and value is not None and value is not LOST:
            return self.after(value, at, reading)
        return value

    def schema(self) -> JsonSchema:
        return {"anyOf": [self.shape.schema(), self.short_form]} if self.short_form else self.shape.schema()


def clause_id(written: str) -> str | None:
    """`§5.2`, however it was typed."""
    number = _CLAUSE.fullmatch(written.strip().lower())
    return number and "§" + number[1]


def _clause(value: str, at: At, reading: Reading) -> Any:
    return clause_id(value) or reading.expected("one clause's number", value, at, "Write it as §5.2 or 5.2.")


def _kinds(value: tuple[str, ...], at: At, reading: Reading) -> Any:
    kinds = tuple(map(str.lower, value))
    if not kinds:
        return reading.expected("a kind, such as `meets`", None, at)
    if len(kinds) > 1 and len(set(kinds)) < len(kinds):
        reading.report(WRONG_VALUE, at, "a kind is listed twice", "List each kind once.")
        return tuple(dict.fromkeys(kinds))
    return kinds


def not_empty(value: Any, at: At, reading: Reading) -> Any:
    if not value or (isinstance(value, str) and value.isspace()):
        message = f"{label(at)} is empty" if isinstance(at[1], str) else f"an item of {label(at)} is empty"
        fix = "Fill it in, or remove it. Check that what follows is indented below it."
        return reading.report(EMPTY_ASSERTION, at, message, fix, key_itself=True)
    return value


def _straight_quotes(value: Any, at: At, reading: Reading) -> Any:
    if type(value) is str and value[0] in "“”‘„«":
        message = "curly quotes are not YAML's quotes, so they would be part of the text"
        return reading.report(CHANGED_MEANING, at, message, "Put the text in straight quotes, or in none.")
    return value


def _phrase(value: Any, at: At, reading: Reading) -> Any:
    if type(value) is Quoted:
        value = Quoted(value.removesuffix("\n"))  # which a block adds
    return not_empty(_straight_quotes(value, at, reading), at, reading)


def _listed(value: Any, at: At, reading: Reading) -> Any:
    """No reply holds `55, 60`, so as one phrase it would exclude nothing."""
    if type(value) is str and re.search(r", (?![12][0-9]{3}\b)", value):
        fix = f"Write [{value}] for several phrases, or put one phrase in single quotes."
        return reading.report(CHANGED_MEANING, at, f"with no brackets, `{value}` is one phrase", fix)
    return value


def _pattern(value: str, at: At, reading: Reading) -> Any:
    try:
        with warnings.catch_warnings(action="error"):
            pattern = re.compile(value)
    except (re.error, Warning, OverflowError, RecursionError) as error:
        fix = "Put a backslash before a character that is meant as itself, such as `\\(` or `\\$`."
        return reading.report(BAD_PATTERN, at, f"this is not a regular expression: {error}", fix)
    if pattern.search("") and (not _CONDITIONAL.search(value) or _WILDCARD.fullmatch(value)):
        fix = "Require at least one character: use `+` for `*`, and leave no alternative empty."
        return reading.report(EMPTY_ASSERTION, at, f"`{value}` matches every text", fix)
    for slip, why, fix in _SLIPS_IN_A_PATTERN:
        if re.match(slip, value):
            return reading.report(BAD_PATTERN, at, f"`{value}` {why}", fix)
    return value


def _file(value: str, at: At, reading: Reading) -> Any:
    try:
        path = resolve(reading.folder, value, Place(""))
        if reading.files.read(path) is not None:
            return path
    except DiagnosticError as error:
        return reading.relay(error, at)
    folder, name = posixpath.split(path)
    fix = f"{did_you_mean(name, reading.files.names(folder))}Give the path from {reading.folder}/."
    return reading.report(MISSING_FILE, at, f"there is no {path}", fix)


def _dependency(value: str, at: At, reading: Reading) -> Any:
    """Beside the spec, or else from the project root, as the agent is.

    The run finds out whether it exists. Looking now would tie the generated files to the agent's folders.
    """
    first = re.split(r"[/\\]", value)[0]
    beside = first.startswith(".") or any(
        fnmatchcase(name.rstrip("/"), first) for name in reading.files.names(reading.folder)
    )
    try:
        return resolve(reading.folder if beside else "", value, Place(""))
    except DiagnosticError as error:
        return reading.relay(error, at)


def _matching(pattern: str, wanted: str, fix: str) -> Step:
    def step(value: str, at: At, reading: Reading) -> Any:
        if re.fullmatch(pattern, value):
            return value
        # The value is not repeated, since it may be a key that was pasted in.
        return reading.report(WRONG_VALUE, at, f"{label(at)} takes {wanted}", fix)

    return step


def _command(value: Any, at: At, reading: Reading) -> Any:
    try:
        return shlex.split(value) if isinstance(value, str) else value
    except ValueError as error:
        fix = "Close its quotes, or give the program and its arguments as a list."
        return reading.report(WRONG_VALUE, at, f"the command cannot be split into words: {error}", fix)


def _names(value: Any, at: At, reading: Reading) -> Any:
    if isinstance(value, dict):
        return value
    named: dict[str, Any] = {}
    for index, item in enumerate(value if isinstance(value, list) else [value]):
        if not isinstance(item, str | dict):
            return reading.expected("a property's name", item, (at, index))
        for name, told in (item if isinstance(item, dict) else {str(item): None}).items():
            if name in named:
                return reading.report(WRONG_VALUE, (at, index), f"`{name}` is listed twice", "List it once.")
            named[name] = told
    return named


_URL = _matching(
    r"https?://[^\s/@]+(/\S*)?",
    "an http:// or https:// address with no password in it",
    "Write it as http://127.0.0.1:8080/v1. A key belongs in the variable that `api_key_env` names.",
)
_VARIABLE = _matching(
    r"[A-Za-z_][A-Za-z0-9_]*",
    "the name of an environment variable",
    "Write the name alone, such as MY_API_KEY, and never the key itself.",
)
_FUNCTION = _matching(
    r"[^\s:]+:[\w.]+|https?://[^\s/@]+(/\S*)?",
    "module:function, or one of the keys `command`, `url` and `provider`",
    "Write `agent: agent:review` for the function `review` in agent.py.",
)

RULES: dict[str, Callable[[Shape], Shape]] = {
    "as typed": lambda _: Anything(json_types=False),
    "clause": lambda shape: Ruled(shape, after=_clause),
    "command": lambda shape: Ruled(shape, before=_command),
    "dependency": lambda shape: Ruled(shape, not_empty, _dependency),
    "file": lambda shape: Ruled(shape, after=_file),
    "function": lambda shape: Ruled(shape, after=_FUNCTION),
    "kinds": lambda shape: Ruled(shape, after=_kinds),
    "listed": lambda shape: Ruled(shape, before=_listed),
    "message": lambda shape: Ruled(shape, before=read_message),
    "names": lambda shape: Ruled(shape, _names, short_form={"type": [*SCALAR["type"], "array"]}),
    "not empty": lambda shape: Ruled(shape, before=not_empty),
    "parameters": lambda shape: Ruled(shape, after=read_parameters),
    "pattern": lambda shape: Ruled(shape, after=_pattern),
    "phrase": lambda shape: Ruled(shape, before=_phrase),
    "straight quotes": lambda shape: Ruled(shape, before=_straight_quotes),
    "url": lambda shape: Ruled(shape, after=_URL),
    "variable": lambda shape: Ruled(shape, after=_VARIABLE),
}
