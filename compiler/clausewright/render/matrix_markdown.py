"""The matrix as Markdown that GitHub and MkDocs show alike."""

import re
from collections.abc import Iterator
from functools import lru_cache

from clausewright.render.matrix_view import MatrixView, Traced, anchor, lacks, with_code, wording

# Python-Markdown honours a backslash only before some marks, and both honour an entity.
_ESCAPES = {mark: f"\\{mark}" for mark in "\\`*_[]{"} | {
    "<": "&lt;",
    "&": "&amp;",
    "|": "&#124;",
    "~": "&#126;",
    "\n": "<br>",
    "\r": "<br>",
}
# An underscore inside a word is no emphasis.
_SPECIAL = re.compile(r"[\\`*_\[\]{<&|~\n\r](?!(?<=[^\W_]_)[^\W_])")
_STATES = {"filled": "✓ filled", "waived": "– waived"}


def render_markdown(view: MatrixView) -> str:
    return "\n".join([*_summary(view), *_clauses(view), *_rules(view), *_cases(view), ""])


def _summary(view: MatrixView) -> Iterator[str]:
    plan = view.plan
    yield f"# Traceability matrix: {_escape(plan.title or plan.name)}\n"
    yield f"**{'✓' if view.complete else '✗'} {view.verdict}: {view.score}.**\n"
    if view.gaps:
        yield f"Uncovered: {', '.join(plan.uncovered)}.\n"
    yield from _header("Document", "Version", "SHA-256")
    yield f"| {_escape(plan.document_path)} | {_escape(plan.version)} | {plan.digest} |\n"
    yield view.meaning
    if view.gaps:
        yield "\n## Gaps\n"
        yield from _header("Clause", "Text", "What is lacking")
        for traced in view.gaps:
            reasons = "<br>".join(map(_prose, lacks(traced)))
            yield f"| {_link(traced.clause.id)} | {_prose(wording(traced.clause))} | {reasons} |"
    if plan.errors:
        yield "\n## Errors\n"
        yield from _header("Error")
        yield from (f"| {_prose(error)} |" for error in plan.errors)
    yield "\n## Coverage by section\n"
    yield from _header("Section", "Covered", "Uncovered")
    for title, clauses, covered in view.sections:
        uncovered = ", ".join([traced.clause.id for traced in clauses if not traced.clause.covered])
        yield f"| {_escape(title)} | {covered} of {len(clauses)} | {uncovered or 'none'} |"


def _clauses(view: MatrixView) -> Iterator[str]:
    yield "\n## From clause to case"
    for section in view.sections:
        title = _escape(section.title).replace("#", "\\#")
        yield f"\n### {title}\n"
        yield from _header("Clause", "Required case", "Scenario", "The agent…")
        for traced in section.clauses:
            yield from _clause(traced)


def _clause(traced: Traced) -> Iterator[str]:
    clause = traced.clause
    first = f'<a id="{anchor(clause.id)}"></a>**{clause.id}** {_prose(wording(clause))}'
    for row in traced.rows:
        case = f"<br>{_escape(row.case.id)}" if row.case else ""
        scenario = _escape("\n".join([f"{label}: {text}" for label, text in row.scenario]))
        asserts = "<br>".join(map(_prose, row.asserts))
        yield f"| {first} | {row.kind} {_state(row.state)}{case} | {scenario} | {asserts} |"
        first = clause.id
    for boundary in traced.boundaries:
        cases = "".join([f"<br>{_escape(case)}" for case in boundary.cases])
        yield f"| {clause.id} | boundary {_state(boundary.state)}{cases} | {_prose(boundary.text)} | |"


def _rules(view: MatrixView) -> Iterator[str]:
    if view.rules:
        yield "\n## Standing rules\n"
        yield from _header("Clause", "The agent…", "Graded on")
        yield from (f"| {_link(clause)} | {_prose(asserts)} | {on} |" for clause, asserts, on in view.rules)


def _cases(view: MatrixView) -> Iterator[str]:
    yield "\n## From case to clause\n"
    yield from _header("Case", "Clause", "Kind", "State")
    for case in view.plan.cases:
        yield f"| {_escape(case.id)} | {_link(case.clause)} | {case.kind} | {_state(case.state)} |"


def _header(*titles: str) -> tuple[str, str]:
    return f"| {' | '.join(titles)} |", "|---" * len(titles) + "|"


def _link(clause: str) -> str:
    return f"[{clause}](#{anchor(clause)})"


def _state(state: str) -> str:
    return _STATES.get(state) or f"**✗ {state}**"


def _escape(text: str) -> str:
    return _SPECIAL.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return _ESCAPES[match[0]]


@lru_cache(maxsize=1024)
def _prose(text: str) -> str:
    return with_code(text, _escape, _code)


def _code(text: str) -> str:
    """The two disagree on a bar or a backslash between backticks in a table."""
    return f"<code>{_escape(text)}</code>" if re.search(r"[|\\<\r]", text) else f"`{text}`"
