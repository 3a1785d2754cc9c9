"""A scratch project, driven through the commands that users call."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

REPOSITORY = Path(__file__).parent.parent
SHARED = REPOSITORY.parent / "shared"
BIN = Path(sys.executable).parent
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public data in ../shared is absent")

SECTIONS = {
    "scope": "1. Scope",
    "authority": "2. Source of authority",
    "inputs": "3. Inputs",
    "actions": "4. Actions",
    "escalation": "5. Escalation",
    "refusals": "6. Refusals",
    "output": "7. Output contract",
    "failures": "8. Failure modes",
    "conduct": "9. Conduct",
    "calibration": "10. Calibration",
    "unresolved": "11. Unresolved",
}


def document(**bodies):
    """A document with these sections' bodies, whose other sections say None."""
    assert bodies.keys() <= SECTIONS.keys()
    return "---\nversion: 1.0.0\n---\n\n# Test agent\n" + "".join(
        f"\n## {title}\n\n{dedent(bodies.get(key, 'None.')).strip()}\n"
        for key, title in SECTIONS.items()
        if key in bodies or key not in ("inputs", "conduct")
    )


def clean_environment():
    """No key, model address or git setting of the developer's reaches a test."""
    dropped = ("OPENAI_", "ANTHROPIC_", "GIT_", "PYTEST_", "GITHUB_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    identity = {f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")}
    identity |= {f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")}
    loopback = {"OPENAI_BASE_URL": "http://127.0.0.1:9/v1", "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}
    return kept | identity | loopback | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


class Scratch:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def copy_spec(self, name):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(REPOSITORY / "specs" / name, self.root / "specs" / name, ignore=ignore)
        return self

    def write(self, path, content):
        target = self.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def json(self, path):
        return json.loads(self.read(path))

    def replace(self, path, old, new):
        text = self.read(path)
        assert old in text
        self.write(path, text.replace(old, new, 1).encode())

    def run(self, *command, expect=None, env=None):
        """The finished process, with `output` holding both streams. `expect` is its exit status."""
        done = subprocess.run(
            [str(part) for part in command],
            cwd=self.root,
            env=clean_environment() | (env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        done.output = done.stdout + done.stderr
        assert expect is None or done.returncode == expect, done.output
        return done

    def cli(self, *arguments, **options):
        return self.run("clausewright", *arguments, **options)

    def pytest(self, *arguments, **options):
        return self.run("pytest", *(arguments or ["generated"]), **options)

    def git(self, *arguments, expect=0):
        return self.run("git", *arguments, expect=expect)
