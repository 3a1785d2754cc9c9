"""A document's lines, and the diagnostics gathered against them."""

import re

from clausewright.model.diagnostics import Diagnostic, Place, Problem
from clausewright.parse.mistakes import MistakeError

_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


class Source:
    """Lines count from 0 here, as markdown-it's do."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
        self.lines = _ODD_SPACE.sub(" ", text).split("\n")
        self.diagnostics: list[Diagnostic] = []

    def place(self, line: int, text: str = "") -> Place:
        """Where `text` stands on the line, or else the whole line."""
        content = self.lines[line]
        column = content.find(text) if text else -1
        if column < 0:
            return Place(self.path, line + 1, len(content) - len(content.lstrip()) + 1)
        return Place(self.path, line + 1, column + 1, len(text))

    def report(
        self, problem: Problem, line: int, message: str, fix: str, at: str = "", clause: str | None = None
    ) -> None:
        self.diagnostics.append(problem.at(self.place(line, at), message, fix, clause))

    def report_mistake(self, mistake: MistakeError, lines: range, clause: str | None = None) -> None:
        line, at = self._find(mistake.at, lines)
        message = f"{clause}: {mistake.message}" if clause else mistake.message
        self.report(mistake.problem, line, message, mistake.fix, at, clause)

    def _find(self, text: str, lines: range) -> tuple[int, str]:
        """Wrapping and emphasis may break the text up, so the longest run of its first words will do."""
        words = text.split(" ", 12)[:12]
        for count in range(len(words), 0, -1):
            start = " ".join(words[:count])
            for line in lines:
                if start in self.lines[line]:
                    return line, start
        return lines.start, ""
