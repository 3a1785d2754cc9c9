"""What `compile` and `check` have to say."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from clausewright.model.diagnostics import Diagnostic, DiagnosticError, has_errors


class Score(NamedTuple):
    name: str
    version: str
    clauses: int
    cases: int  # those that are filled
    complete: bool = True
    uncovered: tuple[str, ...] = ()

    @property
    def covered(self) -> int:
        return self.clauses - len(self.uncovered)


class Changes(NamedTuple):
    written: list[str]
    removed: list[str]
    skeletons: dict[str, int]  # a case file, and how many were appended to it


class Report(NamedTuple):
    scores: list[Score]
    diagnostics: list[Diagnostic]
    changes: Changes | None = None  # None where nothing may be written

    @property
    def passed(self) -> bool:
        return not has_errors(self.diagnostics) and all(score.complete for score in self.scores)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """What stops one step is reported, and the next step still runs."""
        try:
            yield
        except DiagnosticError as error:
            self.diagnostics.extend(each for each in error.diagnostics if each not in self.diagnostics)


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each once, from the top of each file to its end."""
    return sorted(dict.fromkeys(diagnostics), key=lambda diagnostic: diagnostic.place[:3])
