"""A mistake in a piece of text, before it is given a place in the file."""

from textwrap import shorten

from clausewright.model.diagnostics import Problem


class MistakeError(Exception):
    def __init__(self, problem: Problem, message: str, fix: str, at: str = "") -> None:
        """`at` is the text from the mistake on, by which it is found in the source."""
        super().__init__(message)
        self.problem, self.message, self.fix, self.at = problem, message, fix, at


def excerpt(text: str) -> str:
    short = shorten(text[:200], 48, placeholder="…")
    return f"“{text[:47] + '…' if short == '…' else short}”"
