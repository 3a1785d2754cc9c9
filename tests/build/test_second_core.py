"""A large spec is compiled on two cores, with the result that one gives."""

import os
import shutil
import sys

import pytest

from tests.build.helpers import contents
from tests.support import document

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="it takes Linux and two cores"
)
COMPILE = (
    "import os, sys; {}; from clausewright.cli import main; sys.argv[1:] = ['compile']; sys.exit(main())"
)
SETTINGS = {
    "two cores": "os.register_at_fork(before=lambda: print('forked', file=sys.stderr))",
    "one core": "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])",
    "the copy dies": "os.register_at_fork(after_in_child=lambda: os._exit(9))",
}


@pytest.mark.parametrize("mistake", ["", "- **5.0** Escalat when it rains.\n"])
def test_the_result_is_the_same(project, mistake):
    rules = "".join(
        f"- **5.{n}** Escalate to the desk when `amount == {n}`. {'Soon. ' * 10}\n" for n in range(1, 600)
    )
    cases = "".join(
        f"- {{clause: 5.{n}, kind: [meets], say: Hi {turn}, facts: {{amount: {n}}}}}\n"
        for n in range(1, 600)
        for turn in "ab"
    )
    inputs = "| Input | Type |\n|---|---|\n| amount | whole number |"
    results = []
    for name, setting in SETTINGS.items():
        shutil.rmtree(project.root)
        project.write("specs/desk/spec.md", document(inputs=inputs, escalation=mistake + rules))
        project.write("specs/desk/cases.yaml", cases)
        done = project.run(sys.executable, "-c", COMPILE.format(setting), expect=1)
        assert done.stderr == "forked\n" * (2 if name == "two cores" else 0)
        results.append((done.stdout, contents(project)))
    assert results == results[:1] * 3
