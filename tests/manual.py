"""Following a page of the manual as a reader would."""

import re
from typing import NamedTuple

from tests.support import REPOSITORY

# A block is a file, or a change to one, where the sentence before it ends with the path and a colon.
_BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    path: str
    language: str
    text: str


def page(name):
    return (REPOSITORY / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name):
    return [Block(*found) for found in _BLOCK.findall(page(name))]


def examples(name, language):
    found = [block.text for block in blocks(name) if block.language == language]
    assert found
    return found


def follow(project, name, **variables):
    """Saves the page's files and runs its commands, in order. Returns what each command printed."""
    outputs = []
    setting_up = []  # each command has a shell of its own, so these are repeated in every one
    for path, language, text in blocks(name):
        if language == "diff":
            project.replace(path, *(_side(text, dropped) for dropped in "+-"))
        elif path:
            project.write(path, text.encode())
        elif language in ("sh", "console"):
            steps = text.splitlines() if language == "sh" else re.split(r"(?m)^\$ ", text)[1:]
            for command, _, shown in (step.partition("\n") for step in steps):
                script = "\n".join([*setting_up, command])
                done = project.run("bash", "-c", script, expect=int("# exits 1" in command), env=variables)
                assert_shows(done.output, shown)
                outputs.append(done.output)
                if re.match(r"\w+=\S+$|\. ", command):
                    setting_up.append(command)
    assert outputs
    return outputs


def assert_shows(output, excerpt):
    """The excerpt's lines are printed in its order, whatever their spacing. `…` stands for any text."""
    printed = (" ".join(line.split()) for line in output.splitlines())
    for line in filter(str.strip, excerpt.splitlines()):
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
        assert any(re.fullmatch(pattern, each) for each in printed), f"{line}\nis not in\n{output}"


def _side(diff, dropped):
    return "".join(f"{line[1:]}\n" for line in diff.splitlines() if not line.startswith(dropped))
