"""Turns a recorded conversation into a skeleton case, which a person must read before it counts."""

import json
import os
import re
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
import yaml

from clausewright.build.pipeline import compile_spec
from clausewright.cases.editing import append_entries
from clausewright.cases.rules import clause_id
from clausewright.model.diagnostics import DiagnosticError, Place, RefusalError, UsageError, did_you_mean
from clausewright.model.transcript import Turn
from clausewright.plan import Plan
from clausewright.render.diagnostics import printable
from clausewright.run.secrets import Secrets
from clausewright.workflows.incidents.choosing import chosen_record
from clausewright.workflows.incidents.masking import Masker
from clausewright.workflows.logs.replay import record_id, replay
from clausewright.workflows.problems import UNUSABLE_INCIDENT
from clausewright.workspace.project import CASE_FILE, Project
from clausewright.workspace.writing import ChangedMeanwhileError, update_atomically

_DRAFT = "Check that nothing personal is left, add what the agent should have done, then delete this line."


class Incident(NamedTuple):
    path: str
    clause: str
    kind: str | None = None
    id: str | None = None
    line: int | None = None
    turn: int | None = None
    note: str | None = None
    name: str | None = None
    mask: Collection[str] = ()


class _Dumper(yaml.SafeDumper):
    def represent_str(self, text: str) -> yaml.ScalarNode:
        """Anything but a plain word is quoted, so that no reader takes it for a number or a comment."""
        style = None if re.fullmatch(r"[A-Za-z§][\w.-]*", text) else "'"
        if "\n" in text:  # in a block, the loader takes a line of a case for a slip of indentation
            style = '"' if "clause:" in text or "expect:" in text else "|"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_str)


def add_incident(project: Project, name: str, incident: Incident) -> str:
    """Appends the case, and returns where it starts."""
    plan = compile_spec(project, name).plan
    entry = _entry(plan, incident)
    path = f"{plan.folder}/{CASE_FILE}"
    original = project.files.read(path)
    updated = append_entries(original, entry, path)
    try:
        update_atomically(os.path.join(project.root, path), original, updated)
    except ChangedMeanwhileError as error:
        raise RefusalError(f"{error}. Nothing was added; run this again.") from error
    return f"{path}:{len(updated.splitlines()) - len(entry.encode().splitlines()) + 1}"


def _entry(plan: Plan, incident: Incident) -> str:
    clause, kind = _clause_and_kind(plan, incident)
    line, record, transcript = chosen_record(incident.path, plan, incident.id, incident.line)
    turn = incident.turn or len(transcript.turns)
    try:
        scenario = replay(record, transcript, plan, turn)
    except ValueError as error:
        fix = "Choose another record, or another turn with --turn."
        raise DiagnosticError(UNUSABLE_INCIDENT.at(Place(incident.path, line), str(error), fix)) from error
    masker, secrets = Masker(record, incident.mask), Secrets(plan.suite)
    if masker.unfound:
        raise UsageError(f"The record has no field `{masker.unfound[0]}` to mask. Nothing was added.")

    id = record_id(record)
    # A messaging app's id for a conversation is often the phone number.
    source = id if id and masker.text(id) == id else f"line {line}"
    name = incident.name or _name_after(source)
    if any(case.clause == clause and case.id.endswith(f"-{kind}-{name}") for case in plan.cases):
        raise RefusalError(f"{clause} already has a case named {name}. Give another name with --name.")
    note = _note(masker, incident, source)
    case: dict[str, Any] = {"clause": clause, "kind": kind, "name": name, "draft": _DRAFT, "note": note}

    staged = _masked_scenario(masker, msgspec.to_builtins(scenario))
    facts = {name: text for name, text in staged["facts"].items() if _is_readable(plan, name, text)}
    case |= {key: value for key, value in (staged | {"facts": facts}).items() if value}
    comments = [f"The fact `{name}` was left out." for name in staged["facts"] if name not in facts]
    comments += _what_the_agent_gave(transcript.turns[min(turn, len(transcript.turns)) - 1], masker, secrets)
    text = yaml.dump([case], Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
    return secrets.mask_text(text + "".join(f"  # {comment}\n" for comment in comments))


def _name_after(source: str) -> str:
    return "-".join(["incident", *re.findall(r"[a-z0-9]+", source.lower().removeprefix("incident"))])


def _note(masker: Masker, incident: Incident, source: str) -> str:
    """The digits in a ticket's address are no phone number."""
    origin = f"From {masker.text(os.path.basename(incident.path))}, {source}."
    parts = re.split(r"(\S+://\S+)", incident.note or "")
    note = " ".join(masker.text(part, phones="://" not in part) for part in parts)
    return " ".join(f"{note} {origin}".split())


def _what_the_agent_gave(reply: Turn, masker: Masker, secrets: Secrets) -> list[str]:
    """Keys are masked before the text is cut short, since half of one could no longer be found."""
    text = masker.mask(reply.text)
    fields = json.dumps(masker.mask(reply.fields), ensure_ascii=False) if reply.fields else ""
    return [f"The agent gave: {printable(secrets.mask_text(each))[:400]}" for each in (text, fields) if each]


def _masked_scenario(masker: Masker, scenario: dict[str, Any]) -> dict[str, Any]:
    """Only what people and tools said is masked: a field called `name` must not rename a tool."""
    for message in scenario.get("messages", ()):
        if isinstance(parts := message.get("content"), list):  # a picture or a recording cannot be masked
            texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
            message["content"] = "\n".join(text for text in texts if isinstance(text, str))
        if "content" in message:
            message["content"] = masker.mask(message["content"])
        if message["role"] != "tool":
            message.pop("name", None)
        for call in message.get("tool_calls", ()):
            call["function"]["arguments"] = masker.mask(call["function"].get("arguments"))
    return {
        "messages": list(scenario.get("messages", ())),
        "say": masker.mask(scenario["turns"][0]),
        "facts": masker.mask(scenario.get("facts", {})),
        "tools": {tool: masker.mask(stub) for tool, stub in scenario.get("tools", {}).items()},
    }


def _is_readable(plan: Plan, name: str, text: str) -> bool:
    try:
        plan.inputs[name].read(text)
    except (KeyError, ValueError):
        return False
    return True


def _clause_and_kind(plan: Plan, incident: Incident) -> tuple[str, str]:
    clauses = {clause.id: clause for clause in plan.clauses}
    id = clause_id(incident.clause) or incident.clause
    if id not in clauses:
        raise UsageError(f"{plan.document_path} has no clause {id}. {did_you_mean(id, list(clauses))}")
    kinds = [required.kind for required in clauses[id].required if required.kind != "band"]
    if not kinds:
        raise UsageError(f"{id} takes no cases.")
    if incident.kind in kinds or (incident.kind is None and len(kinds) == 1):
        return id, incident.kind or kinds[0]
    raise UsageError(f"Say with --kind which case of {id} this is: {', '.join(kinds)}.")
