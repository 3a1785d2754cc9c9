"""What the process that runs tests tells the one that reports them. They differ only under xdist.

Messages are JSON text, since xdist and other plugins serialise whatever a report carries.
"""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from clausewright.model.results import Result
from clausewright.testing.locating import Locator, SuiteAt


class Address(Struct, frozen=True):
    root: str  # from pytest's root folder, because a worker may hold the project somewhere else
    name: str

    @classmethod
    def of(cls, suite: SuiteAt, pytest_root: Path) -> "Address":
        return cls(os.path.relpath(suite.layout.root, pytest_root), suite.name)

    def locate(self, locator: Locator, pytest_root: Path) -> SuiteAt:
        return SuiteAt(locator.layout(Path(os.path.abspath(pytest_root / self.root))), self.name)


class Collected(Struct, frozen=True):
    suite: Address
    tests: int  # before any was deselected


class TestRecord(Struct, frozen=True, omit_defaults=True):
    """One test's results. A test that has only started has those that stand if its worker dies."""

    suite: Address
    results: list[Result]
    started_only: bool = False
    blocked: str | None = None  # why no test of the suite can run


def encode(message: TestRecord | list[Collected]) -> str:
    return msgspec.json.encode(message).decode()


decode_record = msgspec.json.Decoder(TestRecord).decode
decode_announcement = msgspec.json.Decoder(list[Collected]).decode
