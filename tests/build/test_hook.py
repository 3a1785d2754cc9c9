"""docs/hook.md, through real pre-commit and real commits."""

import shutil

import pytest
import yaml

from tests.build.helpers import MEETS, add_spec, build
from tests.manual import examples
from tests.support import REPOSITORY


def test_the_shipped_hook_guards_real_commits(small, source_repository, tmp_path):
    config = examples("hook", "yaml")[0].replace("CLAUSEWRIGHT_URL", source_repository.root.as_uri())
    small.write(".pre-commit-config.yaml", config.replace("CLAUSEWRIGHT_REV", "v0"))
    small.write("specs/pay/suite.yaml", "agent: agent:respond\n")
    small.write("specs/pay/agent.py", "import a_package_that_the_hook_lacks\n")
    env = {"PRE_COMMIT_HOME": str(tmp_path / "pre-commit"), "PIP_COMPILE": "0"}

    def commit(expect):
        return small.run("git", "commit", "-m", "Change", env=env, expect=expect).output

    small.git("init")
    assert "Passed" in small.run("sh", "-ec", examples("hook", "sh")[0], env=env, expect=0).output

    build(add_spec(small, "other"))
    small.git("add", "specs")
    assert "generated/other" in commit(expect=1)
    small.git("add", ".")
    commit(expect=0)

    small.git("rm", "-r", "specs/other")
    assert "left over" in commit(expect=1)
    build(small)
    small.git("add", ".")
    commit(expect=0)

    small.write("specs/pay/cases.yaml", MEETS)
    small.git("add", ".")
    assert "§6.1" in commit(expect=1)


def test_this_repositorys_own_configuration(compiled, tmp_path):
    shutil.copy(REPOSITORY / ".pre-commit-config.yaml", compiled.root)
    env = {"PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
    compiled.git("init")
    compiled.git("add", "specs", ".pre-commit-config.yaml")
    assert "CW020" in compiled.run("pre-commit", "run", env=env, expect=1).output
    compiled.git("add", ".")
    compiled.run("pre-commit", "run", env=env, expect=0)


def test_the_workflows_commands_run(example):
    build(example)
    steps = yaml.safe_load(examples("hook", "yaml")[1])["jobs"]["suite"]["steps"]
    _install, *commands = [step["run"] for step in steps if "run" in step]
    example.run("sh", "-ec", "\n".join(commands), expect=0)
    for pattern in steps[-1]["with"]["path"].split():
        assert list(example.root.glob(pattern))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_the_workflow_passes_actionlint(project):
    project.write("clausewright.yml", examples("hook", "yaml")[1])
    assert project.run("actionlint", "clausewright.yml", expect=0).output == ""
