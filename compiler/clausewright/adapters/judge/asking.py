"""The judge: one question to a call, and no verdict without evidence. Every failure is an AgentError."""

import os
import threading
import time
from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from clausewright.adapters.cache import Cache
from clausewright.adapters.judge.prompts import (
    OUTCOME_INSTRUCTIONS,
    graded_output,
    material,
    scoring_instructions,
)
from clausewright.adapters.judge.replies import Answered, Judgment, Scored
from clausewright.adapters.models.client import ModelClient
from clausewright.adapters.models.questions import Question
from clausewright.adapters.models.settings import address, sampling
from clausewright.model import suite
from clausewright.model.agent import AgentError
from clausewright.model.forms import Outcome
from clausewright.model.transcript import Transcript, Turn
from clausewright.workspace.digests import digest

FORMAT = 1  # part of every key, so another version's entries are never read
Kind = TypeVar("Kind", bound=Judgment)


class _Reply(Struct):
    reply: str
    model: str  # the id that the provider says it used


class Judge:
    def __init__(self, config: suite.Judge, root: str | os.PathLike[str], cache: bool) -> None:
        self.served: set[str] = set()  # the model ids that the provider says it used
        self._config = config
        self._cache = Cache(_Reply, root, "judgments") if cache else None
        self._client: ModelClient | None = None
        self._connecting = threading.Lock()

    def score(self, rubric: str, transcript: Transcript, read: Callable[[str], str]) -> tuple[int, str, str]:
        """The score from 1 to 5, its checked evidence and reasoning, and the model that gave it."""
        scored, model = self._ask(Scored, scoring_instructions(rubric), transcript, read)
        grounds = f'Evidence: "{scored.evidence.strip()}" Reasoning: {scored.reasoning.strip()}'
        return scored.score, grounds, model

    def outcome(self, turn: Turn) -> Outcome | None:
        return self.with_outcome(turn).outcome

    def with_outcome(self, turn: Turn) -> Turn:
        """Unchanged unless exactly one question gets a yes: a judge that always agrees tells nothing."""
        if not graded_output(turn):
            return turn
        answers = {
            outcome: self._ask(Answered, instructions, Transcript((turn,)), str)
            for outcome, instructions in OUTCOME_INSTRUCTIONS.items()
        }
        agreed = [outcome for outcome, (judgment, _) in answers.items() if judgment.answer == "yes"]
        if len(agreed) != 1:
            return turn
        models = sorted({model for _, model in answers.values()})
        return replace(turn, outcome=agreed[0], outcome_from="judge", judged_by=tuple(models))

    def _connect(self) -> ModelClient:
        """Put off until a judgment is not in the cache, so that a run from the cache needs no key."""
        with self._connecting:
            self._client = self._client or ModelClient(self._config)
            return self._client

    def _ask(
        self, kind: type[Kind], instructions: str, transcript: Transcript, read: Callable[[str], str]
    ) -> tuple[Kind, str]:
        output = graded_output(transcript.reply)
        if not output:
            raise AgentError("the reply is empty, so the judge has nothing to quote")
        messages = [{"role": "user", "content": material(transcript, read)}]
        question = Question(instructions, messages, schema=kind.json_schema())
        config = self._config
        settings = [FORMAT, config.provider, config.model, address(config), sampling(config)]
        key = digest(msgspec.json.encode([settings, question]))
        kept = self._cache.get(key) if self._cache else None
        reply = kept or self._send(question)
        self.served.add(reply.model)
        judgment = kind.read(reply.reply, output)
        if self._cache and not kept:
            self._cache.put(key, reply)
        return judgment, reply.model

    def _send(self, question: Question) -> _Reply:
        try:
            client = self._connect()
            completion = client.ask(question, time.monotonic() + self._config.timeout)
        except AgentError as error:
            raise AgentError(f"the judge failed: {error}") from None
        return _Reply(completion.text, completion.model or str(self._config.model))
