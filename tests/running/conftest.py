import shutil

import pytest

from tests.support import Scratch


@pytest.fixture(scope="session")
def compiled_once(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("compiled")).copy_spec("invoice-review")
    project.cli("compile", expect=0)
    return project


@pytest.fixture
def compiled(project, compiled_once):
    """A project that holds the invoice-review spec, compiled."""
    shutil.copytree(compiled_once.root, project.root, dirs_exist_ok=True)
    return project
