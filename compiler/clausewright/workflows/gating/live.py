"""The live version: the project as it was committed with the baseline in force."""

import os
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple

from clausewright.build.compiling import compile_project
from clausewright.build.stored import load_plan
from clausewright.history.baselines import Baseline, read_baselines
from clausewright.model.diagnostics import DiagnosticError, RefusalError, UsageError
from clausewright.plan import Plan
from clausewright.run.digests import prompt_digest
from clausewright.workflows.gating.target_branch import open_target
from clausewright.workspace.git import git
from clausewright.workspace.project import Project, open_project


class Checkout(NamedTuple):
    project: Project
    plan: Plan


def live_commit(project: Project, name: str, path: str, baseline: Baseline, ref: str | None = None) -> str:
    """`ref`, or else the commit that wrote the baseline."""
    if ref is not None:
        return git(project.root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()
    try:
        commit = git(project.root, "log", "-1", "--format=%H", "--", f":(literal){path}").strip()
    except UsageError:  # no repository, or no commit yet
        commit = ""
    if not commit or read_baselines(open_target(project, commit), name).get(path) != baseline:
        raise RefusalError(f"{path} is not committed, so git cannot tell which version is live. Commit it.")
    return commit


@contextmanager
def live_checkout(project: Project, name: str, commit: str, baseline: Baseline) -> Iterator[Checkout]:
    """A temporary copy. Raises RefusalError unless its prompt is the one that the baseline was made with."""
    with TemporaryDirectory(prefix="clausewright-live-") as scratch:
        archive, root = os.path.join(scratch, "live.tar"), os.path.join(scratch, "project")
        git(project.root, "archive", "--format=tar", f"--output={archive}", commit)
        with tarfile.open(archive) as tar:
            tar.extractall(root, filter=_inside)
        live = open_project(root)
        try:
            compile_project(live, (name,))  # an older Clausewright may have written its tests
            plan = load_plan(live, name)
        except (DiagnosticError, UsageError) as error:
            raise RefusalError(f"{name} does not compile at commit {commit[:10]}: {error}") from error
        if prompt_digest(live.root, plan) != baseline.prompt_digest:
            raise RefusalError(
                f"Commit {commit[:10]} is not the live version: its prompt is not the one in the baseline of "
                f"{baseline.prompt_version}. A shallow clone may lack the commit that is."
            )
        yield Checkout(live, plan)


def _inside(member: tarfile.TarInfo, root: str) -> tarfile.TarInfo | None:
    """A link that leads out of the project is no reason to give up: a spec may not use it anyway."""
    try:
        return tarfile.data_filter(member, root)
    except tarfile.FilterError:
        return None
