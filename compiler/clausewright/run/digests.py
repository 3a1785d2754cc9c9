"""Fingerprints of what an agent is given, and of the files that it is made of."""

import hashlib
import os
import posixpath
from collections.abc import Iterable, Iterator
from glob import escape, glob

import msgspec

from clausewright.model.agent import AgentError
from clausewright.model.suite import RemoteAgent
from clausewright.plan import Plan

Root = str | os.PathLike[str]
_NEVER_READ = {"__pycache__", ".git", ".clausewright", ".pytest_cache", ".mypy_cache", ".ruff_cache"}


def prompt_digest(root: Root, plan: Plan) -> str:
    """Of the document and the prompt file."""
    return digest_of([file_digest(root, path) for path in _prompt_files(plan)])


def files_digest(root: Root, plan: Plan) -> str:
    """Of all that the harness can see of the agent: its prompt, sources, tools, settings and files."""
    suite = plan.suite
    paths = {*_prompt_files(plan), *plan.sources.values(), *_agent_files(root, plan)}
    paths.update(tool.table for tool in suite.tools.values() if tool.table)
    for pattern in suite.depends_on or ():
        paths.update(_matching(root, pattern, plan))
    settings = [suite.agent, suite.prompt, suite.tools, suite.escalation, suite.error_prefix]
    return digest_of([settings, {path: file_digest(root, path) for path in sorted(paths)}])


def check_dependencies(root: Root, plan: Plan) -> None:
    """A mistyped entry would leave the cache replaying an agent that has since changed."""
    for pattern in plan.suite.depends_on or ():
        if next(_matching(root, pattern, plan), None) is None:
            raise AgentError(
                f"`depends_on` in {plan.folder}/suite.yaml lists {pattern}, which matches no file"
            )


def digest_of(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()


def file_digest(root: Root, path: str) -> str | None:
    """None where it cannot be read. Neither a byte-order mark nor line ends change a text file's."""
    try:
        with open(os.path.join(root, path), "rb") as file:
            if b"\0" in file.peek(8000):
                return hashlib.file_digest(file, "sha256").hexdigest()
            text = file.read().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except OSError:
        return None
    return hashlib.sha256(text).hexdigest()


def _prompt_files(plan: Plan) -> list[str]:
    agent = plan.suite.agent
    prompts = (plan.suite.prompt, agent.prompt if isinstance(agent, RemoteAgent) else None)
    return [plan.document_path, *filter(None, prompts)]


def _agent_files(root: Root, plan: Plan) -> Iterator[str]:
    agent = plan.suite.agent
    named: Iterable[str] = ()
    if isinstance(agent, str):
        module = agent.partition(":")[0].removesuffix(".py").replace(".", "/")
        named = (f"{module}.py", f"{module}/__init__.py")
        for name in glob("*.py", root_dir=os.path.join(root, plan.folder)):
            if not name.startswith(("test_", "conftest.")):
                yield f"{plan.folder}/{name}"
    elif agent:
        named = [word for word in agent.command if not os.path.isabs(word)]
    paths = (
        posixpath.normpath(posixpath.join(folder, name)) for name in named for folder in (plan.folder, "")
    )
    yield from (path for path in paths if os.path.isfile(os.path.join(root, path)))


def _matching(root: Root, pattern: str, plan: Plan) -> Iterator[str]:
    literal = os.path.exists(os.path.join(root, pattern))
    for found in glob(
        escape(pattern) if literal else pattern, root_dir=root, recursive=True, include_hidden=True
    ):
        for path in _files_under(os.path.join(root, found)):
            path = os.path.relpath(path, root).replace(os.sep, "/")
            if _NEVER_READ.isdisjoint(path.split("/")) and not path.startswith(f"{plan.folder}/baselines/"):
                yield path


def _files_under(path: str) -> Iterator[str]:
    if os.path.isfile(path):
        yield path
    for folder, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if name not in _NEVER_READ]
        yield from (os.path.join(folder, name) for name in names)
