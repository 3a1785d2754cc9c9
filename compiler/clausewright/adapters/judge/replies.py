"""What the judge must reply. It is validated here whatever the provider claims to enforce."""

import json
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema

from clausewright.checks.properties.output import each_key_once
from clausewright.checks.text import mentions, without_markup
from clausewright.checks.wording import quote
from clausewright.model.agent import AgentError


class Judgment(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    evidence: str
    reasoning: str

    @property
    def needs_evidence(self) -> bool:
        return True

    @classmethod
    @cache
    def json_schema(cls) -> dict[str, Any]:
        return cls.model_json_schema()

    @classmethod
    def read(cls, reply: str, output: str) -> Self:
        try:
            json.loads(reply, object_pairs_hook=each_key_once)  # of two scores, pydantic would take the last
            judgment = cls.model_validate_json(reply)
        except ValidationError as error:
            first = error.errors()[0]
            fault = f"{'.'.join(map(str, first['loc'])) or 'the reply'}: {first['msg']}"
            raise AgentError(f"the judge's reply is not a judgment ({fault}): {quote(reply)}") from None
        except (ValueError, RecursionError):
            raise AgentError(f"the judge's reply is not one JSON object: {quote(reply)}") from None
        if not judgment.reasoning.strip():
            raise AgentError("the judge gave no reasoning")
        if judgment.needs_evidence:
            _check_evidence(judgment.evidence, output)
        return judgment


class Scored(Judgment):
    # Every provider's structured output takes an enum, and not every one takes a range.
    score: Annotated[int, Field(ge=1, le=5), WithJsonSchema({"type": "integer", "enum": [1, 2, 3, 4, 5]})]


class Answered(Judgment):
    answer: Literal["yes", "no"]

    @property
    def needs_evidence(self) -> bool:
        return self.answer == "yes"  # what was not said cannot be quoted


def _check_evidence(evidence: str, output: str) -> None:
    quoted = _plain(evidence).strip("\"' ")
    if not any(character.isalnum() for character in quoted):
        raise AgentError("the judge quoted no evidence")
    # Letter for letter, and in whole words and numbers: "85" stands in neither "185" nor "85.50".
    if quoted not in _plain(output) or not mentions(output, quoted):
        raise AgentError(f"the judge's evidence is not in the output: {quote(evidence)}")


def _plain(text: str) -> str:
    return " ".join(without_markup(text).casefold().split())
