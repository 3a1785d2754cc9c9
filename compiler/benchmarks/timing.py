"""Running a job as a user would, in a fresh folder, and timing it."""

import atexit
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parents[2]
REQUIREMENTS = {
    "clausewright": [f"git+{REPOSITORY.as_uri()}"],
    "lobster": ["trlc==3.1.1", "bmw-lobster==1.0.6"],
    "pydantic-evals": ["pydantic-evals==2.85.*"],
    "pytest": ["pytest"],
    "reqcov": ["reqcov==0.3.1"],
}
SLOW_SECONDS = 30  # a job that takes longer is timed once


class Folder(NamedTuple):
    path: Path
    tool: str

    def write(self, name: str, parts: Iterable[str]) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        with open(self.path / name, "w", encoding="utf-8") as file:
            file.writelines(parts)

    def run(self, command: str, status: int = 0) -> tuple[str, float]:
        """What the command printed, and its peak memory in MB."""
        environment = {
            "PATH": f"{install(self.tool)}:{os.defpath}",
            "HOME": str(self.path),
            "LANG": "C.UTF-8",
        }
        with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
            child = subprocess.Popen(
                shlex.split(command), cwd=self.path, env=environment, stdout=output, stderr=output
            )
            _, ending, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(ending)
            output.seek(0)
            printed = output.read()
        if child.returncode != status:
            sys.exit(f"`{command}` exited {child.returncode}, not {status}:\n{printed[-2000:]}")
        return printed, usage.ru_maxrss / 1024


class Job(NamedTuple):
    prepare: Callable[[Folder], None]  # not timed
    commands: str  # one to a line
    shows: str  # a pattern in the output that proves the work was done
    status: int = 0
    tool: str = "clausewright"


class Timing(NamedTuple):
    seconds: float
    megabytes: float


@cache
def install(tool: str) -> Path:
    """The bin folder of an environment that holds this tool alone, so that no other's plugins load."""
    home = Path(tempfile.mkdtemp(prefix=f"{tool}-"))
    atexit.register(shutil.rmtree, home)
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin/pip", "install", "-qqq", *REQUIREMENTS[tool]], check=True)
    return home / "bin"


def side_by_side(jobs: Sequence[Job], runs: int) -> list[Timing]:
    """Each job's median. They take turns, so that a change in the machine's load falls on all."""
    with ExitStack() as stack:
        prepared = [
            Folder(Path(stack.enter_context(tempfile.TemporaryDirectory())), job.tool) for job in jobs
        ]
        timings: list[list[Timing]] = [[] for _ in jobs]
        for job, folder in zip(jobs, prepared, strict=True):
            install(job.tool)
            job.prepare(folder)
        for _ in range(runs):
            for job, folder, own in zip(jobs, prepared, timings, strict=True):
                if not own or own[0].seconds < SLOW_SECONDS:
                    own.append(_time_in_a_copy(job, folder))
    return [Timing(*map(median, zip(*own, strict=True))) for own in timings]


def _time_in_a_copy(job: Job, prepared: Folder) -> Timing:
    with tempfile.TemporaryDirectory() as scratch:
        folder = prepared._replace(path=Path(scratch))
        shutil.copytree(prepared.path, scratch, dirs_exist_ok=True)
        started = time.perf_counter()
        outputs, peaks = zip(
            *(folder.run(line, job.status) for line in job.commands.splitlines()), strict=True
        )
        seconds = time.perf_counter() - started
    if not re.search(job.shows, "".join(outputs)):
        sys.exit(f"`{job.commands}` did not print `{job.shows}`:\n{outputs[-1][-2000:]}")
    return Timing(seconds, max(peaks))
