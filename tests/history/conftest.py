import shutil

import pytest

from tests.history.desk import commit, write_desk
from tests.support import Scratch

collect_ignore = ["format-1"]  # its hand-written test belongs to the spec there


@pytest.fixture
def desk(project):
    """Compiled, with no baseline and no repository."""
    return write_desk(project)


@pytest.fixture(scope="session")
def _released(tmp_path_factory):
    project = write_desk(Scratch(tmp_path_factory.mktemp("released")))
    project.cli("baseline", "desk", expect=0)
    shutil.rmtree(project.root / ".clausewright")
    project.write(".gitignore", "__pycache__/\n")
    project.git("init", "-qb", "main")
    commit(project)
    return project


@pytest.fixture
def released(project, _released):
    """With a baseline, committed on main."""
    shutil.copytree(_released.root, project.root, dirs_exist_ok=True)
    return project
