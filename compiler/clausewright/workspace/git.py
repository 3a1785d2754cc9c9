"""A project as git holds it: in the index, or at a commit."""

import os
import posixpath
import subprocess
import weakref
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from clausewright.model.diagnostics import DiagnosticError, Place, RefusalError, UsageError
from clausewright.workspace.files import FILE_OR_FOLDER, leads_nowhere, leads_outside, unreadable
from clausewright.workspace.problems import UNMERGED_FILE

_LINK, _SUBMODULE = "120000", "160000"
_MAX_LINKS = 40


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


def unstaged(root: str, *folders: str) -> list[str]:
    """The files in these folders that git's index lacks, or holds in another form. Ignored ones count."""
    options = ("-z", "--others", "--modified", "--exclude=.*", "--exclude=__pycache__")
    return sorted(
        set(git(root, "--literal-pathspecs", "ls-files", *options, "--", *folders).split("\0")[:-1])
    )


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

    def __init__(self, root: str | os.PathLike[str], entries: dict[str, tuple[str, str]]) -> None:
        """`entries` has each file's mode and blob."""
        self._root = root
        self._entries = entries
        self._paths = sorted(entries)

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
            entries[path] = mode, blob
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
            entries[path] = mode, blob
        return cls(root, entries)

    def read(self, path: str) -> bytes | None:
        entry = self._entries.get(self._reach(path))
        return None if entry is None else self._blob(entry[1])

    def names(self, folder: str) -> list[str]:
        real = self._reach(folder)
        names = {path.partition("/")[0] for path in self._below(real)}
        return sorted(name + end for name in names for end in self._endings(posixpath.join(real, name)))

    def _below(self, folder: str) -> Iterator[str]:
        prefix = posixpath.join(folder, "")
        for index in range(bisect_left(self._paths, prefix), len(self._paths)):
            if not self._paths[index].startswith(prefix):
                return
            yield self._paths[index][len(prefix) :]

    def _endings(self, path: str) -> tuple[str, ...]:
        try:
            return ("",) if self._reach(path) in self._entries else ("/",)
        except DiagnosticError:
            return FILE_OR_FOLDER

    def _reach(self, path: str) -> str:
        real = self._follow(path)
        if real != path and real not in self._entries and not any(self._below(real)):
            folder, name = posixpath.split(path)
            if posixpath.join(self._follow(folder), name) in self._entries:
                raise leads_nowhere(path)
        return real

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
                mode, blob = self._entries.get("/".join([*done, part]), ("", ""))
                if mode == _SUBMODULE:
                    raise unreadable(path, "it is in a submodule", "Copy it into this repository.")
                if mode == _LINK:
                    target = os.fsdecode(self._blob(blob))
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

    def _blob(self, blob: str) -> bytes:
        requests, answers = self._reader.stdin, self._reader.stdout
        assert requests and answers
        requests.write(f"{blob}\n".encode())
        requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            raise RefusalError(f"git has lost the object {blob}. Run `git fsck`.")
        data = answers.read(int(header[2]))
        answers.read(1)
        return data
