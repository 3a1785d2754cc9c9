import re

from tests.support import REPOSITORY


def test_the_page_can_be_followed(project):
    page = (REPOSITORY / "docs/starting.md").read_text(encoding="utf-8")
    policy, new_rule = re.findall(r"```markdown\n(.*?)```", page, re.DOTALL)
    project.write("policy.md", policy)
    sessions = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(sessions) == 3
    for command, output in sessions:
        if "number" in command:
            project.replace("specs/returns/spec.md", "- **2.2**", f"{new_rule}- **2.2**")
        assert project.run(*command.split(), expect=0).stdout.startswith(output)
