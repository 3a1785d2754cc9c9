"""The shadow table. Each sitting of a window appends to a file of its own, so any of them may be killed."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from clausewright.history.journal import append_line, create, read_heading, read_lines
from clausewright.history.recording import new_run_id
from clausewright.history.runs import Root, file_stems
from clausewright.model.diagnostics import RefusalError
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript
from clausewright.workspace.state import STATE_FOLDER, state_folder

FORMAT = 1
SHADOW = f"{STATE_FOLDER}/shadow"
FROM_LOG = "log"
WRITTEN = "written"  # for the digest of a file that the agent writes, which is its state and not its code


class Window(Struct, frozen=True):
    """One candidate beside one live version. Any change to either opens another window."""

    id: str
    spec: str
    baseline: str  # the seal of the baseline that was in force
    live_version: str
    live_document: str  # the version that its answers are stamped with
    live_source: str  # a commit, or FROM_LOG
    candidate_version: str
    candidate_digest: str  # of its settings, and of the files that suite.yaml and the document name
    candidate_files: dict[str, str | None]  # a digest of each file beside the spec


class Ruling(Struct, frozen=True):
    clause: str
    criterion: str
    verdict: Verdict


class Output(Struct, frozen=True):
    transcript: Transcript
    rulings: list[Ruling]


class Pair(Struct, frozen=True):
    request: str
    live: Output
    candidate: Output
    files: dict[str, str | None]  # digests of those that the candidate used for the first time in a sitting


class Heading(Struct, frozen=True):
    format: int
    window: Window


def sittings(root: Root, spec: str) -> Iterator[tuple[Window, str]]:
    """Each file's window and path from the project root, oldest first."""
    for stem in file_stems(os.path.join(root, SHADOW, spec), ".jsonl"):
        path = f"{SHADOW}/{spec}/{stem}.jsonl"
        if heading := read_heading(os.path.join(root, path), Heading, FORMAT):
            yield heading.window, path


def read_pairs(root: Root, window: Window) -> dict[str, Pair]:
    """By request. The first output stands, so that asking again cannot improve a record."""
    pairs: dict[str, Pair] = {}
    for owner, path in sittings(root, window.spec):
        if owner.id == window.id:
            for pair in read_lines(os.path.join(root, path), Pair):
                pairs.setdefault(pair.request, pair)
    return pairs


@contextmanager
def sitting(root: Root, window: Window) -> Iterator[Callable[[Pair], None]]:
    path = os.path.join(state_folder(root, "shadow", window.spec), f"{new_run_id()}.jsonl")
    descriptor = create(path)

    def append(line: Heading | Pair) -> None:
        try:
            append_line(descriptor, line)
        except OSError as error:
            raise RefusalError(
                f"Cannot write to {path}: {error.strerror}. What was finished is kept for next time."
            ) from error

    try:
        append(Heading(FORMAT, window))
        yield append
    finally:
        os.close(descriptor)
