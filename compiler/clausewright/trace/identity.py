"""A case's id, which does not depend on where it stands."""

import re
from collections import Counter
from hashlib import sha256

import msgspec

from clausewright.clauses.expectations import scenario_of
from clausewright.model.cases import Entry, HandWritten
from clausewright.model.scenario import Scenario

_encode = msgspec.json.Encoder(order="sorted").encode


class Keyed(msgspec.Struct):
    entry: Entry
    scenario: Scenario
    scenario_digest: str
    key: str  # its name, or else the digest
    mark: str  # the key and, where other cases share that, what this one expects


def keyed(entries: list[Entry]) -> list[Keyed]:
    cases = []
    for entry in entries:
        scenario = scenario_of(entry.case)
        digest = _digest(scenario)
        key = (entry.case.name and name_slug(entry.case.name)) or digest
        cases.append(Keyed(entry, scenario, digest, key, key))
    shared = Counter([case.key for case in cases])
    for case in cases:
        if shared[case.key] > 1:
            case.mark = f"{case.key}-{_digest(case.entry.case.expect)}"
    return cases


def key_of_test(test: HandWritten) -> str:
    module = test.place.path.rpartition("/")[2].removesuffix(".py")
    return f"{name_slug(module)}.{test.function.replace('::', '.')}"


def name_slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def case_id(clause: str, kind: str, key: str) -> str:
    return f"{clause[1:]}-{kind}-{key}"


def distinct_keys(cases: list[Keyed]) -> list[tuple[str, bool]]:
    """For cases of one clause and kind: each one's key, and whether it repeats an earlier case.

    Those that share a scenario are told apart by what they expect.
    """
    if len(cases) == 1:
        return [(cases[0].key, False)]
    shared = Counter(case.key for case in cases)
    seen: Counter[str] = Counter()
    keys = []
    for case in cases:
        key = case.key if shared[case.key] == 1 else case.mark
        seen[key] += 1
        keys.append((key, False) if seen[key] == 1 else (f"{key}-{seen[key]}", True))
    return keys


def _digest(value: object) -> str:
    return sha256(_encode(value)).hexdigest()[:8]
