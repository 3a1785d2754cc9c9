"""What the harness and the checks may consult: the project's files, the user's code and the judge."""

import os
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any

from clausewright.adapters.user_code import SpecPackage
from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import DiagnosticError
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.workspace.files import DiskFiles, read_text

if TYPE_CHECKING:
    from clausewright.adapters.judge.asking import Judge

# A file this young could change again without its time stamp moving, so its text is not kept.
_SETTLED_NANOSECONDS = 50_000_000


class GradingContext:
    def __init__(self, root: str | os.PathLike[str], plan: Plan, cache: bool = True) -> None:
        self.inputs = plan.inputs
        self.escalation_tool = plan.suite.escalation.tool if plan.suite.escalation else None
        self._files = DiskFiles(root)
        self.root = self._files.root
        self.package = SpecPackage(self.root, plan.folder)
        self._plan = plan
        self._cache = cache
        self._texts: dict[str, tuple[tuple[int, int, int], str]] = {}

    def read(self, path: str) -> str:
        try:
            status = os.stat(f"{self.root}/{path}")
            stamp = (status.st_ctime_ns, status.st_mtime_ns, status.st_size)
            known = self._texts.get(path)
            if known and known[0] == stamp:
                return known[1]
            text = read_text(self._files, path)
        except OSError as error:
            raise AgentError(f"cannot read {path}: {error.strerror}") from None
        except DiagnosticError as error:
            raise AgentError(error.diagnostics[0].message) from None
        if text is None:
            raise AgentError(f"cannot read {path}: it is not a file")
        if time.time_ns() - max(stamp[:2]) > _SETTLED_NANOSECONDS:
            self._texts[path] = stamp, text
        return text

    def load(self, reference: str) -> Any:
        return self.package.load(reference)

    def judge(self, rubric: str, transcript: Transcript) -> tuple[int, str, str]:
        return self.judge_model.score(rubric, transcript, self.read)

    @cached_property
    def judge_model(self) -> "Judge":
        if self._plan.suite.judge is None:
            raise AgentError(f"no judge is set: add `judge` to {self._plan.folder}/suite.yaml")
        from clausewright.adapters.judge.asking import Judge

        return Judge(self._plan.suite.judge, self.root, self._cache)
