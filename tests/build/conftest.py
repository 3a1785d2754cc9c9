import pytest

from tests.build.helpers import add_spec, build


@pytest.fixture
def small(project):
    """A complete spec of two clauses, not yet compiled."""
    return add_spec(project)


@pytest.fixture
def compiled(small):
    report = build(small)
    assert report.passed, report.diagnostics
    return small
