"""Keeping the environment's keys out of every file and message."""

import os
import re
from typing import Any, TypeVar

import msgspec

from clausewright.model.suite import Model, Suite
from clausewright.run.snapshots import snapshot

Record = TypeVar("Record", bound=msgspec.Struct)

_SECRET_NAME = re.compile(r"(API_?KEY|(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?))(_?\d+)?$", re.IGNORECASE)
_SHORTEST = 8


class Secrets:
    def __init__(self, suite: Suite) -> None:
        self._named = {model.api_key_env for model in (suite.agent, suite.judge) if isinstance(model, Model)}
        self._variables_seen = -1
        self._variables: list[str] = []
        self._keys: dict[str, str] = {}

    def mask_text(self, text: str) -> str:
        for value, name in self._known().items():
            text = text.replace(value, f"[{name}]")
        return text

    def is_masked_in(self, text: str) -> bool:
        return any(f"[{name}]" in text for name in self._known().values())

    def mask(self, record: Record) -> Record:
        """The same object, if it holds no key."""
        known = self._known()
        if not known:
            return record
        encoded = msgspec.json.encode(record)
        if not any(msgspec.json.encode(snapshot(value))[1:-1] in encoded for value in known):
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
        count = len(os.environ) - ("PYTEST_CURRENT_TEST" in os.environ)
        if count != self._variables_seen:
            self._variables = [n for n in list(os.environ) if n in self._named or _SECRET_NAME.search(n)]
            self._variables_seen = count
        for name in self._variables:
            value = os.environ.get(name, "").strip()
            if value not in self._keys and self._is_key(name, value):
                self._keys = dict(sorted((self._keys | {value: name}).items(), key=lambda key: -len(key[0])))
        return self._keys

    def _is_key(self, name: str, value: str) -> bool:
        """Masking a placeholder or a name, such as `password` or `invoice_id`, would garble replies."""
        is_word = (
            value.replace("_", "").isalpha()
            and value.islower()
            and len(value) < 16
            and name not in self._named
        )
        return len(value) >= _SHORTEST and not is_word
