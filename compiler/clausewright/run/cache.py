"""Transcripts kept between runs. Verdicts never are, so a changed check is always applied."""

import os
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from clausewright.adapters.client_settings import address
from clausewright.model.scenario import Scenario
from clausewright.model.suite import RemoteAgent
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.digests import check_dependencies, digest_of, file_digest, files_digest
from clausewright.workspace.state import STATE_FOLDER, state_folder
from clausewright.workspace.writing import write_atomically

FORMAT = 1  # part of every key, so another version's entries are never read


class TranscriptCache:
    def __init__(self, root: str, plan: Plan) -> None:
        check_dependencies(root, plan)
        self._root = root
        self._parts = ("transcripts", plan.name)
        agent = plan.suite.agent
        server = address(agent) if isinstance(agent, RemoteAgent) and agent.provider else None
        self._shared = digest_of([FORMAT, files_digest(root, plan), server, plan.inputs, plan.actions])

    def key(self, scenario: Scenario, trial: int) -> str:
        paths = [*scenario.sources.values(), *(stub.table for stub in scenario.tools.values() if stub.table)]
        return digest_of([self._shared, scenario, trial, [file_digest(self._root, path) for path in paths]])

    def get(self, key: str) -> Transcript | None:
        try:
            with open(os.path.join(self._root, STATE_FOLDER, *self._parts, f"{key}.json"), "rb") as file:
                return replace(msgspec.json.decode(file.read(), type=Transcript), cached=True)
        except (OSError, ValueError):
            return None

    def put(self, key: str, transcript: Transcript) -> None:
        # A cache that cannot be written costs the next run time, and changes no verdict.
        with suppress(OSError):
            path = os.path.join(state_folder(self._root, *self._parts), f"{key}.json")
            write_atomically(path, msgspec.json.encode(transcript))
