"""The Lark parsers, each built when it is first needed."""

import re
import sys
from functools import cache

from lark import Lark, UnexpectedInput

from clausewright.workspace.bytecode import bytecode_folder

_PACKAGE = "clausewright.grammar"
_STARTS = {
    "clause": ["heading", "number", "clause"],
    "behaviour": ["behaviour", "failure"],
    "condition": ["condition"],
    "inputs": ["name", "type"],
}


@cache
def parser(name: str) -> Lark:
    kept = f"{bytecode_folder(_PACKAGE)}/{name}.{sys.implementation.cache_tag}.cache"
    return Lark.open_from_package(_PACKAGE, f"{name}.lark", parser="lalr", start=_STARTS[name], cache=kept)


@cache
def terminal(name: str) -> re.Pattern[str]:
    """A terminal of the clause grammar, to look for where a whole parse would be wasted."""
    return re.compile(parser("clause").get_terminal(name).pattern.to_regexp())


def expected(error: UnexpectedInput) -> set[str]:
    """The terminals that could have come next."""
    return set(getattr(error, "expected", None) or getattr(error, "allowed", None) or ())


def unread(error: UnexpectedInput, text: str) -> str:
    """The text from the mistake on, which is empty where the text ended too soon."""
    token = getattr(error, "token", None)
    return "" if token is not None and token.type == "$END" else text[error.pos_in_stream :]
