"""Installed outside the checkout, with only its declared dependencies."""

import shlex
import sys

import pytest
import yaml

from tests.build.helpers import contents
from tests.manual import examples
from tests.support import Scratch


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A virtual environment's bin folder. The tests share it, to fetch the dependencies once."""
    home = Scratch(tmp_path_factory.mktemp("installed"))
    home.run(sys.executable, "-m", "venv", "--without-pip", "venv", expect=0)
    return home.root / "venv" / "bin"


def install_then_compile_and_run(example, environment, requirement):
    pip = (sys.executable, "-m", "pip", "--python", environment / "python")
    example.run(*pip, "uninstall", "--yes", "clausewright", expect=0)
    example.run(*pip, "install", "--no-compile", requirement, expect=0)
    where = example.run(environment / "python", "-c", "import clausewright as c; print(c.__file__)").stdout
    assert where.startswith(str(environment.parent))

    example.run(environment / "clausewright", "compile", expect=0)
    example.run(environment / "clausewright", "check", expect=0)
    # The manifest holds the compiler's digest, which a file left out of the package would change.
    installed = contents(example)
    example.cli("compile", expect=0)
    assert contents(example) == installed
    assert " passed" in example.run(environment / "pytest", "generated", expect=0).stdout


def test_from_a_wheel(example, environment, source_repository, tmp_path):
    source_repository.run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", expect=0)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    install_then_compile_and_run(example, environment, wheel)


def test_from_a_git_url_as_the_workflow_does(example, environment, source_repository):
    steps = yaml.safe_load(examples("hook", "yaml")[1])["jobs"]["suite"]["steps"]
    _pip, _install, requirement = shlex.split(next(step["run"] for step in steps if "run" in step))
    url = source_repository.root.as_uri()
    requirement = requirement.replace("CLAUSEWRIGHT_URL", url).replace("CLAUSEWRIGHT_REV", "v0")
    install_then_compile_and_run(example, environment, requirement)
