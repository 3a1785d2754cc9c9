"""generated/NAME/manifest.json: what a compile read and wrote, so that it need not be done again."""

import json
import os
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from clausewright.build.layout import Specs
from clausewright.build.recording import input_digest
from clausewright.build.report import Score
from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.workspace.digests import digest, with_lf
from clausewright.workspace.files import peek
from clausewright.workspace.project import Project

FORMAT = 1
MANIFEST = "manifest.json"
SIGNATURE = b'"generator": "clausewright"'
# Every other package is taken to bear on what a spec compiles to.
NOT_COMPILE_SIDE = {"adapters", "authoring", "cli", "history", "plugin.py", "run", "testing", "workflows"}
_SEAL_KEY = b',\n "seal": '


class Manifest(NamedTuple):
    compiler: str
    settings: dict[str, Any]
    inputs: dict[str, str | None]
    outputs: dict[str, str]
    score: Score | None  # None unless the verdict was clean
    warnings: list[Diagnostic]

    def encode(self) -> bytes:
        fields = {"format": FORMAT, "generator": "clausewright", **self._asdict()}
        fields["score"] = self.score and {key: getattr(self.score, key) for key in Score._fields[:4]}
        return _sealed(json.dumps(fields, indent=1).encode().removesuffix(b"\n}"))


def _sealed(body: bytes) -> bytes:
    return b'%b%b"%b"\n}\n' % (body, _SEAL_KEY, digest(body).encode())


def manifest_path(project: Project, name: str) -> str:
    return f"{project.generated_folder(name)}/{MANIFEST}"


def read_manifest(project: Project, name: str) -> Manifest | None:
    """None where it is absent, edited, merged or in another format: none of it is then believed."""
    data = with_lf(peek(project.files, manifest_path(project, name)))
    if data != _sealed(data.rpartition(_SEAL_KEY)[0]):
        return None
    fields = json.loads(data)
    if fields["format"] != FORMAT:
        return None
    fields["score"] = fields["score"] and Score(**fields["score"])
    fields["warnings"] = [
        Diagnostic(code, severity, Place(*place), *rest)
        for code, severity, place, *rest in fields["warnings"]
    ]
    return Manifest(*(fields[key] for key in Manifest._fields))


def settings_of(project: Project, name: str, specs: Specs) -> dict[str, Any]:
    """All that bears on a spec's outputs besides the files that it reads."""
    folders = {"spec": project.spec_folder(name), "generated": project.generated_folder(name)}
    return {**folders, "docs": project.docs, "similar names": specs.get(name, [])}


def vouched_score(project: Project, name: str, specs: Specs, manifest: Manifest | None) -> Score | None:
    """The score of a clean compile, if doing it again would read and write the very same bytes."""
    if manifest is None or manifest.score is None:
        return None
    if manifest.settings != settings_of(project, name, specs) or manifest.compiler != compiler_digest():
        return None
    if any(input_digest(project.files, path) != was for path, was in manifest.inputs.items()):
        return None
    if any(digest(peek(project.files, path)) != was for path, was in manifest.outputs.items()):
        return None
    return manifest.score


def current_inputs(project: Project, name: str) -> dict[str, str | None]:
    """Digests of the spec's inputs as they stand. `check` lets the manifest's own fall behind."""
    manifest = read_manifest(project, name)
    return {path: input_digest(project.files, path) for path in (manifest.inputs if manifest else ())}


@cache
def compiler_digest() -> str:
    """Of the compiler's own source, since a version number does not change between commits."""
    sources: list[bytes] = []
    for package in ("clausewright", "clausewright.grammar", "clausewright.templates"):
        _gather(import_module(package).__path__[0], NOT_COMPILE_SIDE | {"grammar", "templates"}, sources)
    return digest(b"\0".join(sources))


def _gather(folder: str, skipped: set[str], sources: list[bytes]) -> None:
    for name in sorted(set(os.listdir(folder)) - skipped - {"__pycache__"}):
        path = f"{folder}/{name}"
        if "." not in name and os.path.isdir(path):
            _gather(path, set(), sources)
        elif name.endswith((".py", ".lark", ".j2", ".css", ".js")) and name[0] != ".":
            with open(path, "rb", buffering=0) as file:
                sources += (name.encode(), file.read())
