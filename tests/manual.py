"""Reading a page of the manual, and following it as a reader would."""

import re
from typing import NamedTuple

from tests.support import REPOSITORY

README = "../README"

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


def rows(name, *header):
    """The cells of each row of the page's first table whose header starts with these cells."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", page(name)):
        first, _, *body = ([cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines())
        if tuple(first[: len(header)]) == header and body:
            return body
    raise AssertionError(f"{name}.md has no table headed {header}")


def steps(session):
    """Each command of a console block, with the output that is shown for it."""
    return [step.partition("\n")[::2] for step in re.split(r"(?m)^\$ ", session)[1:]]


def follow(project, name, exact=False, **variables):
    """Saves the page's files and runs its commands, in order. Returns what each command printed."""
    outputs = []
    setting_up = []  # each command has a shell of its own, so these are repeated in every one
    for path, language, text in blocks(name):
        if language == "diff":
            project.replace(path, *(_side(text, dropped) for dropped in "+-"))
        elif path:
            project.write(path, text.encode())
        elif language in ("sh", "console"):
            commands = steps(text) if language == "console" else [(line, "") for line in text.splitlines()]
            for command, shown in commands:
                script = "\n".join([*setting_up, command])
                done = project.run("bash", "-c", script, expect=int("# exits 1" in command), env=variables)
                assert_shows(done.output, shown, exact)
                outputs.append(done.output)
                if re.match(r"\w+=\S+$|\. ", command):
                    setting_up.append(command)
    assert outputs
    return outputs


def assert_shows(output, excerpt, exact=False):
    """The excerpt's lines are printed in its order. `…` stands for any text. Spacing counts if `exact`."""

    def spaced(line):
        return line if exact else " ".join(line.split())

    printed = map(spaced, output.splitlines())
    for line in filter(str.strip, excerpt.splitlines()):
        pattern = ".*".join(map(re.escape, spaced(line).split("…")))
        assert any(re.fullmatch(pattern, each) for each in printed), f"{line}\nis not in\n{output}"


def _side(diff, dropped):
    return "".join(f"{line[1:]}\n" for line in diff.splitlines() if not line.startswith(dropped))
