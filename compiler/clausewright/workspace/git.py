"""A project as git holds it: in the index, or at a commit."""

import os
import posixpath
import subprocess
import weakref
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from clausewright.model.diagnostics import DiagnosticError, Place, RefusalError, UsageError
from clausewright.workspace.files import leads_outside, unreadable
from clausewright.workspace.problems import UNMERGED_FILE

_LINK, _SUBMODULE = "120000", "160000"
_MAX_LINKS = 40


class _Entry(NamedTuple):
    mode: str
    blob: str


def git(root: str | os.PathLike[str], *arguments: str) -> str:
    """What a git command prints. Raises UsageError, with git's own words, where it fails."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, env=_environment(), input=b"", capture_output=True
        )
    except FileNotFoundError as error:
        raise UsageError("This needs git, which is not on the PATH.") from error
    if done.returncode:
        raise UsageError(f"git: {os.fsdecode(done.stderr).strip().removeprefix('fatal: ')}")
    return os.fsdecode(done.stdout)


def _environment() -> dict[str, str]:
    environment = dict(os.environ)
    if "GIT_WORK_TREE" not in environment:
        # A hook in a linked worktree is given GIT_DIR alone, and git then takes any folder for the top.
        environment.pop("GIT_DIR", None)
    for name in environment.keys() & {"GIT_DIR", "GIT_WORK_TREE"}:
        environment[name] = os.path.abspath(environment[name])
    return environment


class GitFiles:
    """The files at or below `root`, which may be any folder of a repository."""

    def __init__(self, root: str | os.PathLike[str], entries: dict[str, _Entry]) -> None:
        self._root = root
        self._entries = entries
        self._folders: dict[str, set[str]] = defaultdict(set)
        for path in entries:
            while path:
                path, _, name = path.rpartition("/")
                self._folders[path].add(name)

    @classmethod
    def staged(cls, root: str | os.PathLike[str]) -> "GitFiles":
        """Exactly what `git commit` would record. Raises DiagnosticError while a merge has conflicts."""
        empty_tree = git(root, "hash-object", "-t", "tree", "--stdin").strip()
        # Unlike ls-files, this leaves out what `git add --intent-to-add` has only announced.
        options = ("--cached", "--ita-invisible-in-index", "--relative", "--no-renames", "-z")
        fields = git(root, "diff-index", *options, empty_tree).split("\0")
        entries, conflicts = {}, []
        for details, path in zip(fields[:-1:2], fields[1::2], strict=True):
            _, mode, _, blob, status = details.split()
            entries[path] = _Entry(mode, blob)
            if status == "U":
                fix = "Resolve it and `git add` the file. For a generated file, run `clausewright compile`."
                conflicts.append(UNMERGED_FILE.at(Place(path), f"{path} has a merge conflict", fix))
        if conflicts:
            raise DiagnosticError(*conflicts)
        return cls(root, entries)

    @classmethod
    def at(cls, root: str | os.PathLike[str], ref: str) -> "GitFiles":
        """Raises UsageError where there is no such commit."""
        entries = {}
        for line in git(root, "ls-tree", "-r", "-z", "--end-of-options", ref).split("\0")[:-1]:
            details, _, path = line.partition("\t")
            mode, _, blob = details.split()
            entries[path] = _Entry(mode, blob)
        return cls(root, entries)

    def read(self, path: str) -> bytes | None:
        entry = self._entries.get(self._follow(path))
        return None if entry is None else self._blob(entry)

    def names(self, folder: str) -> list[str]:
        real = self._follow(folder)
        names = self._folders.get(real, ())
        return sorted(name + end for name in names for end in self._endings(posixpath.join(real, name)))

    def _endings(self, path: str) -> tuple[str, ...]:
        try:
            return ("/",) if self._follow(path) in self._folders else ("",)
        except DiagnosticError:
            return ("", "/")  # it may be either, and whoever looks at it is told why that cannot be done

    def _follow(self, path: str) -> str:
        """The path with every link along it resolved, as the file system would."""
        done: list[str] = []
        ahead = path.split("/")
        links = 0
        while ahead:
            part = ahead.pop(0)
            if part == "..":
                if not done:
                    raise leads_outside(path)
                done.pop()
            elif part not in ("", "."):
                entry = self._entries.get("/".join([*done, part]))
                if entry and entry.mode == _SUBMODULE:
                    raise unreadable(path, "it is in a submodule", "Copy it into this repository.")
                if entry and entry.mode == _LINK:
                    target = os.fsdecode(self._blob(entry))
                    links += 1
                    if target.startswith("/"):
                        raise leads_outside(path)
                    if links > _MAX_LINKS:
                        raise unreadable(path, "its links form a loop", "Remove the link.")
                    ahead[:0] = target.split("/")
                else:
                    done.append(part)
        return "/".join(done)

    @cached_property
    def _reader(self) -> "subprocess.Popen[bytes]":
        command, pipe = ["git", "cat-file", "--batch"], subprocess.PIPE
        reader = subprocess.Popen(command, cwd=self._root, env=_environment(), stdin=pipe, stdout=pipe)
        weakref.finalize(self, reader.communicate)
        return reader

    def _blob(self, entry: _Entry) -> bytes:
        requests, answers = self._reader.stdin, self._reader.stdout
        assert requests and answers
        requests.write(f"{entry.blob}\n".encode())
        requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            raise RefusalError(f"git has lost the object {entry.blob}. Run `git fsck`.")
        data = answers.read(int(header[2]))
        answers.read(1)
        return data
