"""Baselines: committed files, one for each prompt version, of which the newest is in force."""

import os
import re
from urllib.parse import quote

import msgspec
from msgspec import Struct

from clausewright.history.approvals import ApprovalRate
from clausewright.history.encoding import decode_versioned, encode
from clausewright.history.promises import Promises, short_digest
from clausewright.model.diagnostics import RefusalError
from clausewright.workspace.files import read_text
from clausewright.workspace.project import Project
from clausewright.workspace.writing import write_atomically

FORMAT = 1
_MARK = re.compile(rb'\{\n +"(?:passed|ungraded)": \d[^{}"]*(?:"\w+": [^{}"]*)*\}')


class Baseline(Struct, frozen=True):
    """It holds no time, run id, reply or scenario, so the same suite and agent give the same bytes."""

    format: int
    prompt_version: str
    number: int  # 1 for the first, and one more at each promotion: versions have no order of their own
    prompt_digest: str
    files_digest: str  # of all that the harness can see of the agent
    data: dict[str, str | None]  # a digest of each source and table
    document_version: str
    models: list[str]
    approval_rate: ApprovalRate | None
    promises: Promises

    @property
    def seal(self) -> str:
        return short_digest(self)


def baseline_folder(project: Project, name: str) -> str:
    return f"{project.spec_folder(name)}/baselines"


def read_baselines(project: Project, name: str) -> dict[str, Baseline]:
    folder = baseline_folder(project, name)
    names = (file for file in project.files.names(folder) if file.endswith(".json") and file[0] != ".")
    paths = (f"{folder}/{file}" for file in names)
    return {p: decode_versioned(read_text(project.files, p) or "", Baseline, FORMAT, p) for p in paths}


def baseline_in_force(project: Project, name: str) -> tuple[str, Baseline] | None:
    """The last one promoted, with its path. Choosing by today's prompt version would let a change pick."""
    found = read_baselines(project, name)
    newest = max((baseline.number for baseline in found.values()), default=0)
    tied = [(path, baseline) for path, baseline in found.items() if baseline.number == newest]
    if len(tied) > 1:
        raise RefusalError(
            f"{tied[0][0]} and {tied[1][0]} are both baseline number {newest}, as when two branches each "
            "promote a version. Delete the one that is not live."
        )
    return tied[0] if tied else None


def required_baseline(project: Project, name: str, ref: str | None = None) -> tuple[str, Baseline]:
    if found := baseline_in_force(project, name):
        return found
    where = baseline_folder(project, name) + (f" at {ref}" if ref else "")
    raise RefusalError(f"There is no baseline in {where}. Run `clausewright baseline {name}`, and commit it.")


def write_baseline(project: Project, name: str, baseline: Baseline) -> str:
    stem = re.sub(r"^\.", "%2E", quote(baseline.prompt_version, safe="+"))
    path = f"{baseline_folder(project, name)}/{stem}.json"
    spread = msgspec.json.format(encode(baseline), indent=2)
    text = _MARK.sub(lambda mark: b" ".join(mark[0].split()), spread)  # a line for each
    write_atomically(os.path.join(project.root, path), text + b"\n")
    return path
