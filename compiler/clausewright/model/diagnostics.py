"""One type for everything that can be wrong in a user's files."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


class Place(NamedTuple):
    """A span on one line of a file. The path is relative to the project root, with forward slashes."""

    path: str
    line: int = 1
    column: int = 1
    width: int = 0  # 0 underlines the rest of the line


class Diagnostic(NamedTuple):
    code: str
    severity: Severity
    place: Place
    message: str
    fix: str
    clause: str | None = None


class Problem(NamedTuple):
    """A kind of diagnostic. Each package lists its own in a `problems` module."""

    code: str
    title: str
    explanation: str
    severity: Severity = "error"

    def at(self, place: Place, message: str, fix: str, clause: str | None = None) -> Diagnostic:
        return Diagnostic(self.code, self.severity, place, message, fix, clause)


class DiagnosticError(Exception):
    """Findings that stop a step. Commands print them and exit 1."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__("; ".join(f"{d.place.path}:{d.place.line}: {d.message}" for d in diagnostics))
        self.diagnostics = diagnostics


class RefusalError(Exception):
    """A command cannot go on, for a reason that has no place in a file. Exit 1."""


class UsageError(Exception):
    """The call itself is wrong. Exit 2."""


def has_errors(diagnostics: list[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def did_you_mean(word: str, known: list[str]) -> str:
    """A sentence that offers the nearest known word, with a trailing space, or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, known, n=1)
    return f"Did you mean `{nearest[0]}`? " if nearest else ""
