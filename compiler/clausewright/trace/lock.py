"""reviewed.lock: each clause as it read when its cases were written or last reviewed."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from clausewright.clauses.kinds import trigger_of
from clausewright.conditions.text import names_in
from clausewright.model.diagnostics import DiagnosticError, Place
from clausewright.model.document import Clause
from clausewright.model.inputs import InputType
from clausewright.trace.problems import UNREADABLE_LOCK
from clausewright.workspace.files import Files, read_text
from clausewright.workspace.project import LOCK_FILE

FORMAT = 1


class Meaning(Struct, frozen=True, omit_defaults=True):
    fingerprint: str
    text: str
    under: tuple[str, ...] = ()
    inputs: dict[str, str] = {}
    # The keys of its cases, by which they are known again under another clause number.
    cases: tuple[str, ...] = ()
    filled: bool = True  # a clause that has only skeletons is followed when it moves, but is never stale


class _Versioned(Struct):
    format: int


class _Lock(_Versioned):
    clauses: dict[str, Meaning]


def meaning_of(clause: Clause, inputs: dict[str, InputType]) -> Meaning:
    parts = [wording(clause.text), *map(wording, clause.under)]
    used = {}
    if "`" in clause.text:
        condition = trigger_of(clause.form)
        names = clause.text.split("`")[1::2] + (names_in(condition) if condition else [])
        for name in sorted(inputs.keys() & names):
            typed = inputs[name]
            used[name] = str(typed)
            parts.append(f"{name}:{typed.kind}:{typed.places}:{','.join(sorted(typed.choices))}")
    return Meaning(sha256("\n".join(parts).encode()).hexdigest()[:16], clause.text, clause.under, used)


def wording(text: str) -> str:
    """Letter case changes what is said only inside backticks."""
    if "`" not in text:
        return text.casefold()
    return "`".join(part if index % 2 else part.casefold() for index, part in enumerate(text.split("`")))


def read_lock(files: Files, folder: str) -> dict[str, Meaning] | None:
    path = f"{folder}/{LOCK_FILE}"
    text = read_text(files, path)
    if text is None:
        return None
    try:
        if (found := msgspec.json.decode(text, type=_Versioned).format) != FORMAT:
            message = f"{path} has format {found}, and this Clausewright reads format {FORMAT}"
            raise DiagnosticError(UNREADABLE_LOCK.at(Place(path), message, "Upgrade Clausewright."))
        return msgspec.json.decode(text, type=_Lock).clauses
    except msgspec.DecodeError as error:
        before, conflict, _ = text.partition("<<<<<<<")
        place = Place(path, before.count("\n") + 1 if conflict else 1)
        message = f"{path} has a merge conflict" if conflict else f"{path} is damaged: {error}"
        fix = "Restore it from git (either side of a conflict will do), and compile again."
        raise DiagnosticError(UNREADABLE_LOCK.at(place, message, fix)) from error


def render_lock(clauses: dict[str, Meaning]) -> str:
    """JSON with a clause to a line, so that a review is a one-line diff."""
    encode = msgspec.json.encode
    lines = b",\n".join(
        [b"%b: %b" % (encode(number), encode(meaning)) for number, meaning in clauses.items()]
    )
    return f'{{"format": {FORMAT}, "clauses": {{\n{lines.decode()}\n}}}}\n'
