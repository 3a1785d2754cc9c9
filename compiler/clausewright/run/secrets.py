"""Keeping the environment's keys out of every file and message."""

import os
import re
from typing import Any, TypeVar

import msgspec

from clausewright.model.suite import Model, Suite

Record = TypeVar("Record", bound=msgspec.Struct)

_SECRET_NAME = re.compile(r"(API_?KEY|(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?))(_?\d+)?$", re.IGNORECASE)
_SHORTEST = 8  # anything shorter is a placeholder such as `none`, and masking it would garble replies


class Secrets:
    def __init__(self, suite: Suite) -> None:
        self._named = {model.api_key_env for model in (suite.agent, suite.judge) if isinstance(model, Model)}
        self._variables_seen = -1
        self._names: dict[str, str] = {}

    def mask_text(self, text: str) -> str:
        for value, name in self._known().items():
            text = text.replace(value, f"[{name}]")
        return text

    def mask(self, record: Record) -> Record:
        """The same object, if it holds no key."""
        known = self._known()
        if not known:
            return record
        encoded = msgspec.json.encode(record)
        if not any(msgspec.json.encode(value)[1:-1] in encoded for value in known):
            return record
        return msgspec.convert(self._masked(msgspec.to_builtins(record)), type(record))

    def _masked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._masked(key): self._masked(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._masked(item) for item in value]
        return self.mask_text(value) if isinstance(value, str) else value

    def _known(self) -> dict[str, str]:
        """Each key and its variable's name, longest first. An agent may load a .env file at any time."""
        variables = len(os.environ) - ("PYTEST_CURRENT_TEST" in os.environ)
        if variables != self._variables_seen:
            found = {
                value.strip(): name
                for name, value in os.environ.copy().items()
                if (name in self._named or _SECRET_NAME.search(name))
                and len(value.strip()) >= _SHORTEST
                and value.strip().isprintable()
            }
            self._names = dict(sorted((self._names | found).items(), key=lambda pair: -len(pair[0])))
            self._variables_seen = variables
        return self._names
