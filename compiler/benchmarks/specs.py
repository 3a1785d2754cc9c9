"""Clausewright projects of any size."""

import json
import shutil
from collections.abc import Iterator

from benchmarks.timing import REPOSITORY, Folder

_SECTIONS = (
    "Scope",
    "Source of authority",
    "Inputs",
    "Actions",
    "Escalation",
    "Refusals",
    "Output contract",
    "Failure modes",
    "Conduct",
    "Calibration",
    "Unresolved",
)
_PADDING = (
    " This *also* covers a [repeat](https://example.com), a part order and a “rush” job, with their fees."
)


def requirement(number: int) -> str:
    return f"request type {number} is for more than {number * 10} units."


def _document(**bodies: str) -> Iterator[str]:
    yield "---\nversion: 1.0.0\n---\n\n# Benchmark\n"
    for number, title in enumerate(_SECTIONS, 1):
        yield f"\n## {number}. {title}\n\n{bodies.get(title.lower(), 'None.')}\n"


def escalations(folder: Folder, clauses: int, name: str = "desk", padding: int = 0) -> None:
    """Each clause has its two cases. `padding` adds that many sentences to each."""
    numbers = range(1, clauses + 1)
    rules = "".join(f"- **5.{n}** Escalate when {requirement(n)}{_PADDING * padding}\n" for n in numbers)
    cases = (
        f"- clause: §5.{n}\n  kind: meets\n  say: Order {n * 10 + 1} of type {n}.\n"
        f"- clause: §5.{n}\n  kind: near-miss\n  say: Order {n * 10} of type {n}.\n"
        "  expect:\n    mentions: [ordered]\n"
        for n in numbers
    )
    folder.write(f"specs/{name}/spec.md", _document(escalation=rules))
    folder.write(f"specs/{name}/cases.yaml", cases)


def conditions(folder: Folder, clauses: int) -> None:
    """Each clause has a condition of three comparisons, and no case yet."""
    inputs = (
        "| Input | Type |\n|---|---|\n| code | whole number |\n| units | whole number |\n| rush | yes/no |"
    )
    rules = "".join(
        f"- **5.{n}** Escalate when `code == {n} and (units > {n * 10} or rush)`.\n"
        for n in range(1, clauses + 1)
    )
    folder.write("specs/desk/spec.md", _document(inputs=inputs, escalation=rules))


def runnable(folder: Folder, cases: int, delay: float = 0, concurrency: int = 1) -> None:
    """A compiled suite with two checks to a case, and an agent that passes it."""
    numbers = range(1, cases + 1)
    rules = "".join(f"- **9.{n}** Rule: says that it heard word {n}.\n" for n in numbers)
    entries = (
        f"- clause: §9.{n}\n  kind: holds\n  say: Word {n}\n"
        f"  expect: {{outcome: answer, mentions: [heard {n}]}}\n"
        for n in numbers
    )
    agent = (
        "import time\nfrom clausewright import Reply\n\ndef respond(request):\n"
        + f"    time.sleep({delay})\n" * bool(delay)
        + "    return Reply(outcome='answer', text=request.text.replace('Word', 'heard'))\n"
    )
    folder.write("specs/desk/spec.md", _document(conduct=rules))
    folder.write("specs/desk/cases.yaml", entries)
    folder.write("specs/desk/suite.yaml", [f"agent: agent:respond\nconcurrency: {concurrency}\n"])
    folder.write("specs/desk/agent.py", [agent])
    folder.run("clausewright compile")


def airline_log(folder: Folder, runs: int) -> None:
    """The airline example, and made-up conversations of 32 messages and about 11 kB each."""
    shutil.copytree(REPOSITORY / "specs/airline", folder.path / "specs/airline")
    folder.write("log.jsonl", (json.dumps({"messages": list(_conversation(n))}) + "\n" for n in range(runs)))


def _conversation(number: int) -> Iterator[dict[str, object]]:
    booking = {"reservation_id": f"R{number}"}
    legs = [
        {"flight_number": f"F{leg}", "origin": "LHR", "date": "2027-03-04", "price": 120} for leg in range(9)
    ]
    calls = [("get_user_details", {"user_id": f"u{number}"}), *[("get_reservation_details", booking)] * 6]
    last = "cancel_reservation" if number % 8 else "transfer_to_human_agents"  # which keeps it in the band
    for step, (tool, arguments) in enumerate([*calls, (last, booking)]):
        call = {"id": f"c{step}", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        yield {"role": "user", "content": f"Yes, please go on with booking R{number}, as I asked before."}
        yield {"role": "assistant", "content": None, "tool_calls": [call]}
        yield {"role": "tool", "tool_call_id": f"c{step}", "content": json.dumps(booking | {"flights": legs})}
        yield {"role": "assistant", "content": f"Here is booking R{number}. " + "It flies on 4 March. " * 9}
