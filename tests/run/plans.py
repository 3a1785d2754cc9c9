"""Plans and scenarios for driving the runner directly."""

import itertools

import msgspec

from clausewright.model.inputs import InputType
from clausewright.model.scenario import Scenario
from clausewright.model.suite import Suite
from clausewright.plan import FORMAT, Plan, PlannedCase

INPUTS = {
    "invoice_id": InputType("text"),
    "amount": InputType("decimal", 2),
    "new": InputType("yes/no"),
    "lines": InputType("whole number"),
    "due": InputType("date"),
}
TOOLS = {"lookup": {"read_only": True, "returns": {"tags": ["a"]}}, "pay": {"returns": {"paid": True}}}
PRELUDE = "import asyncio, os, sys, threading, time\nfrom clausewright import *\n"
_numbers = itertools.count()


def scenario(*turns, **rest):
    return msgspec.convert({"turns": turns or ("Hello",), **rest}, Scenario)


def case(*checks, **rest):
    return PlannedCase(
        f"1.1-holds-{next(_numbers)}", "§1.1", "holds", scenario=scenario(**rest), checks=checks
    )


def plan_of(name="desk", rules=(), **suite):
    suite = msgspec.convert({"agent": "agent:respond", "tools": TOOLS} | suite, Suite)
    folder = f"specs/{name}"
    sources = {"rates": f"{folder}/rates.md"}
    return Plan(
        FORMAT,
        name,
        folder,
        "Desk",
        "1.0.0",
        "",
        True,
        (),
        INPUTS,
        sources,
        {"pay": True},
        suite,
        [],
        [],
        [*rules],
        [],
    )
