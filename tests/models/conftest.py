import os

import pytest

from clausewright.adapters import retrying


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No key of the developer's is in reach, and no default address leaves this machine."""
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(retrying, "FIRST_WAIT", 0.001)
