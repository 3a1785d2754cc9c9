"""Transcripts kept between runs. Verdicts never are, so a changed check is always applied."""

from msgspec.structs import replace

from clausewright.adapters.cache import Cache
from clausewright.adapters.models.settings import address
from clausewright.model.scenario import Scenario
from clausewright.model.suite import RemoteAgent
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.digests import check_dependencies, digest_of, file_digest, files_digest

FORMAT = 1  # part of every key, so another version's entries are never read


class TranscriptCache:
    def __init__(self, root: str, plan: Plan) -> None:
        check_dependencies(root, plan)
        self._root = root
        self._kept = Cache(Transcript, root, "transcripts", plan.name)
        agent = plan.suite.agent
        server = address(agent) if isinstance(agent, RemoteAgent) and agent.provider else None
        settings = [server, plan.inputs, plan.actions, plan.suite.prompt_version]
        self._shared = digest_of([FORMAT, files_digest(root, plan), settings])

    def key(self, scenario: Scenario, trial: int) -> str:
        return f"{self._digest(scenario)}-{trial}"

    def get(self, key: str) -> Transcript | None:
        transcript = self._kept.get(key)
        return replace(transcript, cached=True) if transcript else None

    def put(self, key: str, transcript: Transcript) -> None:
        self._kept.put(key, transcript)

    def forget(self, scenario: Scenario) -> None:
        """Every trial of it."""
        self._kept.forget(self._digest(scenario))

    def _digest(self, scenario: Scenario) -> str:
        paths = [*scenario.sources.values(), *(stub.table for stub in scenario.tools.values() if stub.table)]
        return digest_of([self._shared, scenario, [file_digest(self._root, path) for path in paths]])
