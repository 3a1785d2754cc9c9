"""Records a run in a file of its own, each result as it comes."""

import os
import time
from contextlib import suppress

from msgspec import Struct, structs

from clausewright.history.encoding import encode
from clausewright.history.journal import append_line, create
from clausewright.history.scorecard import Scorecard, failed_checks, marks_by_case, scorecard
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Graded, Result, RunEnd, RunHeader, Verdict
from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

FORMAT = 1
RUNS = f"{STATE_FOLDER}/runs"
WHOLE_CASE = "case"  # the criterion of a result that no check accounts for
LARGE_RUN = 2000  # results; from here on, reading the whole record again would keep a user waiting


class Heading(Struct, frozen=True):
    format: int
    header: RunHeader


class Line(Struct, frozen=True, omit_defaults=True):
    result: Result | None = None
    end: RunEnd | None = None


class StoredScorecard(Struct, frozen=True):
    """Kept beside a large run's record. It can always be worked out again from the record."""

    format: int
    groups: Scorecard


def new_run_id() -> str:
    """Ids sort in the order in which their runs started."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    started = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{started}-{nanoseconds // 1000:06}{os.urandom(2).hex()}"


def run_path(spec: str, run_id: str) -> str:
    """From the project root."""
    return f"{RUNS}/{spec}/{run_id}.jsonl"


def scorecard_path(spec: str, run_id: str) -> str:
    return f"{RUNS}/{spec}/{run_id}.scorecard.json"


def accounted_for(result: Result) -> Result:
    """History is kept by check, so a result that its checks do not explain gains one that does."""
    if result.checks and (result.status == "pass" or failed_checks(result)):
        return result
    detail = (result.transcript and result.transcript.error) or ""
    whole = Graded(WHOLE_CASE, "passes the test", Verdict(result.status, detail))
    return structs.replace(result, checks=(*result.checks, whole))


class RunWriter:
    """Only `finish` raises. Once a write fails, `fault` says why, and the record stays unfinished."""

    def __init__(self, root: str | os.PathLike[str], header: RunHeader) -> None:
        self.header = header
        self.path = run_path(header.spec, header.id)
        self.fault: str | None = None
        self._root = root
        self._graded: list[tuple[str, tuple[Graded, ...]]] = []
        self._descriptor: int | None = None
        try:
            state_folder(os.fspath(root), "runs", header.spec)
            self._descriptor = create(os.path.join(root, self.path))
        except OSError as error:
            self._give_up(error)
        self._write(Heading(FORMAT, header))

    def append(self, result: Result) -> None:
        result = accounted_for(result)
        self._write(Line(result))
        self._graded.append((result.case, result.checks))

    def finish(self, end: RunEnd) -> None:
        """Raises RefusalError where any of the run could not be recorded."""
        self._write(Line(end=end))
        self._close()
        if self.fault:
            raise RefusalError(self.fault)
        if len(self._graded) >= LARGE_RUN:
            stored = StoredScorecard(FORMAT, scorecard(marks_by_case(self._graded)))
            path = os.path.join(self._root, scorecard_path(self.header.spec, self.header.id))
            with suppress(OSError):
                write_atomically(path, encode(stored))

    def _write(self, line: Heading | Line) -> None:
        if self._descriptor is not None:
            try:
                append_line(self._descriptor, line)
            except OSError as error:
                self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.fault = f"The run could not be recorded in {self.path}: {error.strerror}."
        self._close()

    def _close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
