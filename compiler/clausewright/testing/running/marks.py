"""The planned cases that a test's `clause` mark stands for."""

import pytest

from clausewright.plan import PlannedCase
from clausewright.testing.running.suite import RunningSuite


def generated_cases(suite: RunningSuite, item: pytest.Item, mark: pytest.Mark) -> list[PlannedCase]:
    case_id = mark.kwargs.get("case")
    return [suite.cases.get(case_id or "") or _unplanned(mark, case_id or item.name)]


def hand_written_cases(suite: RunningSuite, item: pytest.Item, mark: pytest.Mark) -> list[PlannedCase]:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    path = item.path.relative_to(suite.folders.root).as_posix()
    test = "::".join([path, *classes, getattr(item, "originalname", item.name)])
    return suite.hand_written.get(test) or [_unplanned(mark, test)]


def _unplanned(mark: pytest.Mark, case_id: str) -> PlannedCase:
    clause = str(mark.args[0] if mark.args else "").lstrip("§ ")
    return PlannedCase(case_id, f"§{clause}", str(mark.kwargs.get("kind", "")), "missing")
