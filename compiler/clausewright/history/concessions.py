"""Where a suite asks for less than it did, and whether someone has written down why."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterator
from typing import NamedTuple

from clausewright.checks.properties.schema_versions import UNVERSIONED, breaking_changes
from clausewright.history.promises import RETURNS, SHADOW_WINDOW, Promise, Promises
from clausewright.model.suite import Shadow

_RETIRE = "list it under `retired:` in suite.yaml"


class Concession(NamedTuple):
    subject: str  # a case's id, or a setting
    change: str
    detail: str
    reason: str | None  # None blocks the gate
    remedy: str  # where a reason goes


def successors(old: Promises, new: Promises) -> dict[str, str]:
    """Each old case's id today. Its clause may have moved or been reworded, or it may have been renamed."""
    keys: list[Callable[[str, Promise], Hashable]] = [
        lambda id, case: (id, case.fingerprint),
        lambda id, case: (id.removeprefix(case.clause.removeprefix("§")), case.fingerprint),
        lambda id, case: id,
        lambda id, case: (case.fingerprint, case.kind, case.scenario, frozenset(case.expects)),
    ]
    found: dict[str, str] = {}
    for key in keys:
        taken = set(found.values())
        free = {key(id, case): id for id, case in new.cases.items() if id not in taken}
        for id, case in old.cases.items():
            if id not in found and (heir := free.pop(key(id, case), None)):
                found[id] = heir
    return found


def concessions(old: Promises, new: Promises, shared: Collection[str]) -> list[Concession]:
    """`shared` names the criteria that are defined once for many cases: properties, rubrics and schemas.

    A reason counts only if `old` did not have it, or one sentence would excuse every later change.
    """
    retired = {key: why for key, why in new.retired.items() if _is_new(why, old.retired.get(key))}
    heirs = successors(old, new)
    spent = {(case.kind, _words(case.reason)) for case in old.cases.values()}
    rewrites: dict[tuple[str, str], deque[str]] = defaultdict(deque)
    for id in sorted(new.cases.keys() - heirs.values()):
        case = new.cases[id]
        if _words(case.reason) and (case.kind, _words(case.reason)) not in spent:
            rewrites[case.fingerprint, case.kind].append(id)
    today = {case.clause: case.fingerprint for case in new.cases.values()}

    found = list(dict.fromkeys(_loosened(old, new, retired)))
    for id, was in old.cases.items():
        if id in heirs:
            found += _changed(heirs[id], was, new.cases[heirs[id]], retired, shared)
            continue
        waiting = rewrites[was.fingerprint, was.kind] or rewrites[today.get(was.clause, ""), was.kind]
        if waiting and id not in retired:
            rewrite = waiting.popleft()
            found.append(Concession(id, "rewritten", f"now {rewrite}", new.cases[rewrite].reason, ""))
        else:
            remedy = f"{_RETIRE}, or give the case that replaces it a `reason:`"
            found.append(Concession(id, "vanished", "", retired.get(id), remedy))
    return found


def broken_schemas(old: Promises, new: Promises) -> Iterator[tuple[str, str, str]]:
    """The name, the version and the change, for each breaking change under an unchanged version."""
    for name, was in old.schemas.items():
        now = new.schemas.get(name)
        if now and now.version in (was.version, UNVERSIONED):
            yield from ((name, now.version, change) for change in breaking_changes(was.schema, now.schema))


def _changed(
    id: str, was: Promise, now: Promise, retired: dict[str, str], shared: Collection[str]
) -> Iterator[Concession]:
    own = now.reason if _is_new(now.reason, was.reason) else retired.get(id)
    remedy = f"give the case a new `reason:`, or {_RETIRE}"
    if was.scenario != now.scenario:
        yield Concession(id, "scenario changed", "", own, remedy)
    gained = {_criterion(text) for key, text in now.expects.items() if key not in was.expects}
    for key, text in was.expects.items():
        criterion = _criterion(text)
        if key in now.expects:
            continue
        change = "expectation changed" if criterion in gained else "expectation removed"
        if criterion in shared:
            either = "give the case a new `reason:`, or list the criterion under `retired:` in suite.yaml"
            yield Concession(id, change, text, own or retired.get(criterion), either)
        else:
            yield Concession(id, change, text, own, remedy)


def _loosened(old: Promises, new: Promises, retired: dict[str, str]) -> Iterator[Concession]:
    for name, was in old.bounds.items():
        now = new.bounds.get(name)
        never_chosen = name == SHADOW_WINDOW and was.low == Shadow().window
        if (now is None or now.is_looser_than(was)) and not never_chosen:
            yield Concession(
                name, "loosened", f"was {was}, is {now or 'not set'}", retired.get(name), _RETIRE
            )
    # A property that cases check is reported on them.
    on_cases = {_criterion(text) for case in old.cases.values() for text in case.expects.values()}
    for name, digest in old.settings.items():
        if name not in on_cases and new.settings.get(name) != digest:
            subject = name.partition(RETURNS)[0]
            change = "changed" if subject in new.settings else "removed"
            yield Concession(subject, change, "", retired.get(subject), _RETIRE)


def _criterion(expectation: str) -> str:
    return expectation.partition(": ")[0]


def _is_new(reason: str | None, earlier: str | None) -> bool:
    return _words(reason) not in ("", _words(earlier))


def _words(reason: str | None) -> str:
    """A placeholder is no reason, and re-wrapping or re-punctuating one does not make it new."""
    words = "".join(filter(str.isalnum, (reason or "").casefold()))
    return "" if words.startswith("todo") else words
