"""The matrix as one page for an auditor.

The page's frame is a template. Its rows are written here, which for a large document is several times
faster, so every user's text in this module must pass through `escape` or `prose`.
"""

from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from clausewright.plan import PlannedCase, PlannedClause
from clausewright.render.environment import environment
from clausewright.render.matrix_view import (
    LACKS,
    Line,
    MatrixView,
    Row,
    Section,
    Traced,
    anchor,
    lacks,
    with_code,
    wording,
)

# A browser lays out only the blocks near the screen, so a long table is cut into blocks of this many.
BLOCK = 100
_MARKS = {"filled": "✓", "covered": "✓", "pass": "✓", "waived": "–", "error": "!"} | dict.fromkeys(
    ("not run", "outdated", "not asked", "not exercised"), "○"
)
_TONES = {"filled": "ok", "covered": "ok", "pass": "ok", "waived": "off"} | dict.fromkeys(
    ("stale", "skeleton", "not run", "outdated", "not asked", "not exercised"), "warn"
)


class MatrixPage:
    template = "matrix.html.j2"

    def __init__(self, view: MatrixView) -> None:
        self.view = view

    def render(self, **values: Any) -> str:
        view = self.view
        cases = [self._case_row(case) for case in view.plan.cases]
        parts = {
            "style": _resource("matrix.css"),
            "script": _resource("matrix.js"),
            "gaps": table("gaps", ("Clause", "Text", "What is lacking"), map(_gap_row, view.gaps), 48),
            "errors": "".join([f"<li>{prose(error)}</li>" for error in view.plan.errors]),
            "bars": table("bars", ("Section", "Share", "Clauses"), map(self._bar, view.sections), 32),
            "grid": "".join(map(self._section, view.sections)),
            "rules": table("rules", ("Clause", "The agent…", "Graded on"), self.rule_rows(), 40),
            "cases": table("cases", ("Case", "Clause", "Kind", "State"), cases, 36),
        }
        markup = {name: Markup(html) for name, html in parts.items()}
        return environment().get_template(self.template).render(markup, view=view, plan=view.plan, **values)

    def clause_state(self, clause: PlannedClause) -> str:
        return "covered" if clause.covered else "uncovered"

    def case_state(self, case: PlannedCase) -> str:
        return case.state

    def row_state(self, clause: PlannedClause, row: Row) -> str:
        return row.state

    def after_row(self, row: Row) -> str:
        return ""

    def rule_rows(self) -> list[str]:
        return [
            f"<tr><th>{link(clause)}</th><td>{prose(asserts)}</td><td>{graded_on}</td></tr>"
            for clause, asserts, graded_on in self.view.rules
        ]

    def _bar(self, section: Section) -> str:
        total, first = len(section.clauses), section.clauses[0].clause.id
        good = sum([is_good(self.clause_state(traced.clause)) for traced in section.clauses])
        bar = "".join(
            f'<i class={tone} style="flex:{share}"></i>'
            for tone, share in (("ok", good), ("bad", total - good))
            if share
        )
        mark = "<b class=ok>✓" if good == total else "<b class=bad>✗"
        return (
            f'<tr><th><a href="#{anchor(first)}">{escape(section.title)}</a></th>'
            f"<td><span class=bar aria-hidden=true>{bar}</span></td>"
            f"<td>{mark} {good} of {total}</b></td></tr>"
        )

    def _section(self, section: Section) -> str:
        headings = "Clause", "Required case", "Scenario", "The agent…"
        grid = table("grid", headings, map(self._clause, section.clauses), 170)
        return f"<section class=group><h3>{escape(section.title)}</h3>{grid}</section>\n"

    def _clause(self, traced: Traced) -> str:
        clause, state = traced.clause, self.clause_state(traced.clause)
        rows = []
        for row in traced.rows:
            case = f"<small>{escape(row.case.id)}</small>" if row.case else ""
            rows.append(
                f"<td><b>{row.kind}</b> {badge(self.row_state(clause, row))}{case}</td>"
                f"<td>{lines(row.scenario)}</td><td>{_bullets(row.asserts)}</td>"
            )
            if after := self.after_row(row):
                rows.append(f"<td colspan=3 class=more>{after}</td>")
        for boundary in traced.boundaries:
            cases = f"<small>{escape(', '.join(boundary.cases))}</small>" if boundary.cases else ""
            rows.append(
                f"<td>boundary {badge(boundary.state)}</td><td colspan=2>{prose(boundary.text)}{cases}</td>"
            )
        context = f"<small>{prose(' › '.join(clause.context))}</small>" if clause.context else ""
        return (
            f'<tbody id="{anchor(clause.id)}"{_gap(state)}><tr><th scope=rowgroup rowspan={len(rows)}>'
            f"{link(clause.id)} {badge(state)}{context}<p>{prose(clause.text)}</p></th>"
            f"{'</tr><tr>'.join(rows)}</tr></tbody>"
        )

    def _case_row(self, case: PlannedCase) -> str:
        state = self.case_state(case)
        return (
            f"<tr{_gap(state)}><td>{escape(case.id)}</td><td>{link(case.clause)}</td>"
            f"<td>{case.kind}</td><td>{badge(state)}</td></tr>"
        )


def table(kind: str, headings: tuple[str, ...], rows: Iterable[str], row_height: int) -> str:
    """`row_height`, in pixels, sizes a block until it is first on the screen."""
    head = "".join([f"<th scope=col>{heading}</th>" for heading in headings])
    every, blocks = list(rows), []
    for start in range(0, len(every), BLOCK):
        block = every[start : start + BLOCK]
        blocks.append(
            f'<div class=block style="--height:{len(block) * row_height}px">'
            f"<table class={kind}><thead><tr>{head}</tr></thead>\n" + "\n".join(block) + "\n</table></div>"
        )
    return "\n".join(blocks)


def lines(labelled: Iterable[Line]) -> str:
    """What a user or an agent said keeps its backticks. Only our own sentence is set as prose."""
    return "".join(
        [f"<p><em>{label}</em> {(prose if label == LACKS else escape)(text)}</p>" for label, text in labelled]
    )


def link(clause: str) -> str:
    return f'<a href="#{anchor(clause)}">{clause}</a>'


@lru_cache
def badge(state: str) -> str:
    return f'<span class="state {_TONES.get(state, "bad")}">{_MARKS.get(state, "✗")} {state}</span>'


def is_good(state: str) -> bool:
    return _TONES.get(state) in ("ok", "off")


def escape(text: str) -> str:
    """For an element's content. No user's text is put in an attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;")


def prose(text: str) -> str:
    return with_code(text, escape, lambda code: f"<code>{escape(code)}</code>")


@lru_cache(maxsize=1024)
def _bullets(items: tuple[str, ...]) -> str:
    return f"<ul><li>{'</li><li>'.join(map(prose, items))}</li></ul>" if items else ""


@lru_cache
def _gap(state: str) -> str:
    return "" if is_good(state) else " class=gap"


def _gap_row(traced: Traced) -> str:
    clause = traced.clause
    reasons = _bullets(tuple(lacks(traced)))
    return f"<tr><th>{link(clause.id)}</th><td>{prose(wording(clause))}</td><td>{reasons}</td></tr>"


def _resource(name: str) -> str:
    return files("clausewright.templates").joinpath(name).read_text(encoding="utf-8")
