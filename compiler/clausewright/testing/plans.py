"""A suite's plan.json, read once in each process."""

from contextlib import suppress

import msgspec
import pytest

from clausewright.plan import FORMAT, Plan, decode_plan
from clausewright.testing.locating import SuiteFolders

_PLANS = pytest.StashKey[dict[SuiteFolders, Plan | None]]()


def read_plan(config: pytest.Config, suite: SuiteFolders) -> Plan | None:
    """As it was last compiled, even if that is out of date: a finding of the run says so."""
    plans = config.stash.setdefault(_PLANS, {})
    if suite not in plans:
        plans[suite] = None
        with suppress(OSError, UnicodeError, msgspec.DecodeError):
            plan = decode_plan((suite.generated / "plan.json").read_bytes())
            plans[suite] = plan if plan.format == FORMAT else None
    return plans[suite]
