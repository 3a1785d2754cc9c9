"""Transcripts kept between runs. Verdicts never are, so a changed check is always applied."""

import os
from contextlib import suppress
from glob import escape, glob

import msgspec
from msgspec.structs import replace

from clausewright.adapters.models.settings import address
from clausewright.model.scenario import Scenario
from clausewright.model.suite import RemoteAgent
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.digests import check_dependencies, digest_of, file_digest, files_digest
from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

FORMAT = 1  # part of every key, so another version's entries are never read
_FOLDER = "transcripts"


class TranscriptCache:
    def __init__(self, root: str, plan: Plan) -> None:
        check_dependencies(root, plan)
        self._root = root
        self._name = plan.name
        agent = plan.suite.agent
        server = address(agent) if isinstance(agent, RemoteAgent) and agent.provider else None
        settings = [server, plan.inputs, plan.actions, plan.suite.prompt_version]
        self._shared = digest_of([FORMAT, files_digest(root, plan), settings])

    def path(self, scenario: Scenario, trial: int) -> str:
        return f"{self._stem(scenario)}-{trial}.json"

    def get(self, path: str) -> Transcript | None:
        try:
            with open(path, "rb") as file:
                return replace(msgspec.json.decode(file.read(), type=Transcript), cached=True)
        except (OSError, ValueError):
            return None

    def put(self, path: str, transcript: Transcript) -> None:
        # A cache that cannot be written costs the next run time, and changes no verdict.
        with suppress(OSError):
            state_folder(self._root, _FOLDER, self._name)
            write_atomically(path, msgspec.json.encode(transcript))

    def forget(self, scenario: Scenario) -> None:
        for path in glob(f"{escape(self._stem(scenario))}-*.json"):
            with suppress(FileNotFoundError):
                os.remove(path)

    def _stem(self, scenario: Scenario) -> str:
        paths = [*scenario.sources.values(), *(stub.table for stub in scenario.tools.values() if stub.table)]
        key = digest_of([self._shared, scenario, [file_digest(self._root, path) for path in paths]])
        return os.path.join(self._root, STATE_FOLDER, _FOLDER, self._name, key)
