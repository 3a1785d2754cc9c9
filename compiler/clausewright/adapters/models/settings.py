"""Where a model is asked, with which key and which sampling. Nothing here imports an SDK."""

import os
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from clausewright.model.agent import AgentError
from clausewright.model.suite import Model

_HOMES = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}


@dataclass(frozen=True)
class Access:
    url: str
    key: str | None = field(repr=False)
    key_variable: str | None
    is_trusted: bool  # whether what the environment holds for the provider may be sent there


def address(config: Model) -> str:
    return config.base_url or _address_in_environment(config) or _HOMES[str(config.provider)]


def access(config: Model) -> Access:
    """A change to suite.yaml's `base_url` alone can never send the provider's key somewhere new."""
    url = address(config)
    is_trusted = _is_home(config, url) or _origin(url) == _origin(_address_in_environment(config))
    variable = config.api_key_env or (f"{config.provider}_API_KEY".upper() if is_trusted else None)
    required = bool(config.api_key_env) or _is_home(config, url)
    return Access(url, read_key(variable, required) if variable else None, variable, is_trusted)


def read_key(variable: str, required: bool = True) -> str | None:
    key = os.environ.get(variable, "").strip()
    if required and not key:
        raise AgentError(f"there is no key: set the environment variable {variable}")
    if not (key.isascii() and key.isprintable()):
        raise AgentError(f"the environment variable {variable} holds characters that no key has")
    return key or None


def is_another_server(config: Model) -> bool:
    return config.base_url is not None and not _is_home(config, config.base_url)


def sampling(config: Model) -> dict[str, Any]:
    """The parameters that are really sent. Anthropic's API takes no seed, and its SDK no temperature."""
    sent: dict[str, Any] = {}
    if config.provider == "openai" or is_another_server(config):
        sent["temperature"] = config.temperature
    if config.provider == "openai":
        sent["seed"] = config.seed
    sent["max_tokens"] = config.max_tokens
    return {name: value for name, value in sent.items() if value is not None}


def _address_in_environment(config: Model) -> str:
    return os.environ.get(f"{config.provider}_BASE_URL".upper(), "").strip()


def _is_home(config: Model, url: str) -> bool:
    return _origin(url) == _origin(_HOMES[str(config.provider)])


def _origin(url: str) -> tuple[str, str]:
    try:
        return urlsplit(url.lower())[:2]
    except ValueError:
        raise AgentError("the model's `base_url` is not an address") from None
