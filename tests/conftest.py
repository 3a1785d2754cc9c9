import shutil

import pytest

from tests.support import REPOSITORY, Scratch


@pytest.fixture
def project(tmp_path):
    """An empty project folder, with a space in its path."""
    return Scratch(tmp_path / "my project")


@pytest.fixture
def example(project):
    """A project that holds the invoice-review spec, not yet compiled."""
    return project.copy_spec("invoice-review")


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
