import shutil

import pytest

from tests.build.helpers import add_spec, build
from tests.support import REPOSITORY, Scratch


@pytest.fixture
def small(project):
    """A complete spec of two clauses, not yet compiled."""
    return add_spec(project)


@pytest.fixture
def compiled(small):
    report = build(small)
    assert report.passed, report.diagnostics
    return small


@pytest.fixture(scope="session")
def source_repository(tmp_path_factory):
    """The package's source in a git repository of its own, so that building it leaves nothing here."""
    copy = Scratch(tmp_path_factory.mktemp("source"))
    for folder in ("compiler", "grammar", "templates"):
        ignore = shutil.ignore_patterns("__pycache__", "*.egg-info")
        shutil.copytree(REPOSITORY / folder, copy.root / folder, ignore=ignore)
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, copy.root)
    copy.git("init")
    copy.git("add", ".")
    copy.git("commit", "-m", "Source")
    copy.git("tag", "v0")
    return copy
