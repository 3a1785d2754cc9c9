"""Running a suite for a command. It is real pytest, so a command's verdict is the one that CI gets."""

import os
import subprocess
import sys

from clausewright.history.recording import new_run_id, run_path
from clausewright.history.runs import read_run
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Run
from clausewright.workspace.project import Project

# These come after the user's own `addopts`, and undo any that would leave tests out.
_WHOLE_SUITE = ["-k", "", "-m", "", "--maxfail=0"]
_LINES_SHOWN = 60


def run_suite(project: Project, name: str, *, cache: bool = True, agent: str | None = None) -> Run:
    """A red run is returned like any other. Raises RefusalError where the run left no finished record."""
    run_id = new_run_id()
    folder = os.path.join(project.root, project.generated_folder(name))
    # -P keeps the working directory off the import path, as the `pytest` command does.
    command = [sys.executable, "-P", "-m", "pytest", folder, "-q", "--color=no", *_WHOLE_SUITE]
    command += ["-p", "clausewright", f"--cw-run-id={run_id}"]
    command += [] if cache else ["--cw-no-cache"]
    command += [f"--cw-agent={agent}"] if agent else []
    done = subprocess.run(
        command,
        cwd=project.root,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if os.path.isfile(os.path.join(project.root, run_path(name, run_id))):
        run = read_run(project.root, name, run_id)
        if run.end is not None:
            return run
    said = "\n".join(done.stdout.strip().splitlines()[-_LINES_SHOWN:])
    raise RefusalError(
        f"The run of {name} did not finish (pytest's exit status: {done.returncode}).\n\n{said}"
    )
