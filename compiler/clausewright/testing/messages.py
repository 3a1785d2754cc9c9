"""What the process that runs tests tells the one that reports them. They differ only under xdist.

Messages are JSON text, since xdist and other plugins serialise whatever a report carries.
"""

import os
from pathlib import Path

import msgspec
import pytest
from msgspec import Struct

from clausewright.model.results import Result
from clausewright.run.toolbox import LateCall
from clausewright.testing.locating import Locator, SuiteFolders


class Address(Struct, frozen=True):
    """A worker may hold the project somewhere else, so its root is given from pytest's first argument."""

    root: str
    name: str

    @classmethod
    def of(cls, suite: SuiteFolders, config: pytest.Config) -> "Address":
        return cls(os.path.relpath(suite.root, _first_argument(config)), suite.name)

    def locate(self, locator: Locator, config: pytest.Config) -> SuiteFolders:
        return SuiteFolders(
            locator.layout(Path(os.path.abspath(_first_argument(config) / self.root))), self.name
        )


def _first_argument(config: pytest.Config) -> Path:
    return config.invocation_params.dir / config.args[0].partition("::")[0]


class SuiteRecord(Struct, frozen=True):
    """What is known of a suite once its tests have run."""

    suite: Address
    collected: int  # before any test was deselected
    late_calls: list[LateCall]


class TestRecord(Struct, frozen=True, omit_defaults=True):
    """One test's results. A test that has only started has those that stand if its worker dies."""

    suite: Address
    results: list[Result]
    started_only: bool = False
    blocked: str | None = None  # why no test of the suite can run


def encode(message: TestRecord | list[SuiteRecord]) -> str:
    return msgspec.json.encode(message).decode()


decode_record = msgspec.json.Decoder(TestRecord).decode
decode_suites = msgspec.json.Decoder(list[SuiteRecord]).decode
