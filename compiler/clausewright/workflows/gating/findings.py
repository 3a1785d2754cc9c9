"""What the gate found."""

from dataclasses import dataclass, field

from clausewright.history.comparison import Comparison
from clausewright.history.concessions import Concession
from clausewright.model.results import Run
from clausewright.workflows.gating.markdown import code


@dataclass
class GateFindings:
    """`blockers` and `notices` are Markdown."""

    spec: str
    blockers: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    summary: str = ""
    run: Run | None = None
    comparison: Comparison = field(default_factory=lambda: Comparison([], []))
    concessions: list[Concession] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # why each case exists, where it says
    moved: bool = False  # in some way that no case shows

    @property
    def passed(self) -> bool:
        return self.run is not None and not self.blockers

    def compare_models(self, role: str, before: list[str], after: list[str]) -> None:
        """By the ids that the provider reported, which an alias does not hide."""
        if before and after and before != after:
            self.moved = True
            was, now = (", ".join(map(code, models)) for models in (before, after))
            self.notices.append(f"The {role} changed: it was {was}, and is now {now}.")
