import pytest

from tests.support import Scratch


@pytest.fixture
def project(tmp_path):
    """An empty project folder, with a space in its path."""
    return Scratch(tmp_path / "my project")


@pytest.fixture
def example(project):
    """A project that holds the invoice-review spec, not yet compiled."""
    return project.copy_spec("invoice-review")
