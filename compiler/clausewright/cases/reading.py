"""The state of reading one file: where a value stands, and what has been found wrong."""

from typing import Any

from clausewright.cases.composing import LOST
from clausewright.cases.places import Keys, Places
from clausewright.cases.problems import UNKNOWN_KEY, WRONG_VALUE
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Problem, did_you_mean
from clausewright.workspace.files import Files

At = tuple[Any, ...]  # (the parent's At, a key), or () at the top: cheaper to make than a list of keys


def is_null(value: Any) -> bool:
    """Nothing, or YAML's word for it with no quotes."""
    return value is None or (type(value) is str and value in ("null", "Null", "NULL", "~"))


def keys_of(at: At) -> Keys:
    return (*keys_of(at[0]), at[1]) if at else ()


def label(at: At) -> str:
    """What a message calls the value."""
    return next((f"`{key}`" for key in reversed(keys_of(at)) if isinstance(key, str)), "this")


class Reading:
    """One file being read, and what has been found wrong with it."""

    def __init__(self, places: Places, files: Files, folder: str) -> None:
        self.places = places
        self.files = files
        self.folder = folder
        self.found: list[Diagnostic] = []
        self.faults = 0

    def report(self, problem: Problem, at: At, message: str, fix: str, *, key_itself: bool = False) -> Any:
        return self.lose(problem.at(self.places.find(keys_of(at), key_itself=key_itself), message, fix))

    def relay(self, error: DiagnosticError, at: At) -> Any:
        """What is wrong with a file, at the place that names it."""
        return self.lose(
            *(found._replace(place=self.places.find(keys_of(at))) for found in error.diagnostics)
        )

    def lose(self, *diagnostics: Diagnostic) -> Any:
        self.found += diagnostics
        self.faults += 1
        return LOST

    def expected(self, wanted: str, value: Any, at: At, fix: str = "") -> Any:
        if value is LOST:
            return self.lose()
        if value is None:
            fix = f"Give it {wanted}, or remove it."
            return self.report(WRONG_VALUE, at, f"{label(at)} has no value", fix, key_itself=True)
        collection = "a list" if isinstance(value, list) else "keys and values"
        got = f"`{value[:60]}`" if isinstance(value, str) else collection
        return self.report(
            WRONG_VALUE, at, f"{label(at)} takes {wanted}, not {got}", fix or f"Give {wanted}."
        )


def report_unknown(key: str, known: list[str], at: At, reading: Reading, hint: str = "") -> None:
    fix = hint or f"{did_you_mean(key.lower(), known)}The keys here are {', '.join(known)}."
    reading.report(UNKNOWN_KEY, (at, key), f"unknown key `{key}`", fix, key_itself=True)
