"""A build's report, for people and for machines."""

import json
import os
from collections import Counter

from clausewright.build.report import Report, Score
from clausewright.model.diagnostics import Diagnostic
from clausewright.model.wording import counted
from clausewright.render.diagnostics import paint, printable, render_concise, render_diagnostics
from clausewright.workspace.files import Files

JSON_FORMAT = 1
_LINE_WIDTH = 100


def format_report(report: Report, output_format: str, root: str, files: Files, colour: bool) -> str:
    if output_format == "json":
        return json.dumps(_as_data(report), indent=2, ensure_ascii=False) + "\n"
    if output_format == "github":
        lines = [_annotation(diagnostic, root) for diagnostic in report.diagnostics]
    elif output_format == "concise":
        lines = [render_concise(diagnostic) for diagnostic in report.diagnostics]
    else:
        lines = [render_diagnostics(report.diagnostics, files, colour)] if report.diagnostics else []
    lines += _changes(report)
    for score in report.scores:
        lines += _score(score)
    lines.append(_verdict(report, colour))
    return "\n".join(lines) + "\n"


def _changes(report: Report) -> list[str]:
    if report.changes is None:
        return []
    written, removed, skeletons = report.changes
    lines = [f"Appended {counted(n, 'skeleton')} to {path}" for path, n in skeletons.items()]
    for verb, paths in (("Removed", removed), ("Wrote", written)):
        folders: dict[str, list[str]] = {}
        for path in paths:
            folders.setdefault(path.rpartition("/")[0], []).append(path)
        for folder, inside in folders.items():
            lines.append(f"{verb} {inside[0] if len(inside) == 1 else f'{len(inside)} files in {folder}/'}")
    return [printable(line) for line in lines]


def _score(score: Score) -> list[str]:
    covered = score.covered
    # Rounded down, so that one gap in thousands is not 100%.
    share = f" ({100 * covered // score.clauses}%)" if score.clauses else ""
    title = printable(f"{score.name} {score.version}".strip())
    summary = (
        f"{covered:,} of {counted(score.clauses, 'clause')} covered{share} by {counted(score.cases, 'case')}"
    )
    lines = [f"{title}: {summary}{'' if score.complete or score.uncovered else ', but it has errors'}"]
    if score.uncovered:
        from textwrap import wrap

        listed = f"uncovered: {', '.join(score.uncovered)}"
        lines += wrap(listed, _LINE_WIDTH, initial_indent="  ", subsequent_indent="    ")
    return lines


def _verdict(report: Report, colour: bool) -> str:
    counts = Counter(diagnostic.severity for diagnostic in report.diagnostics)
    found = ", ".join(counted(number, severity) for severity, number in sorted(counts.items()))
    word = paint("Passed", "good", colour) if report.passed else paint("Failed", "error", colour)
    return f"{word}: {found}. `clausewright explain CODE` says more." if found else f"{word}."


def _as_data(report: Report) -> dict[str, object]:
    specs = [{**score._asdict(), "covered": score.covered} for score in report.scores]
    diagnostics = [
        {
            "code": code,
            "severity": severity,
            "path": place.path,
            "line": place.line,
            "column": place.column,
            "end_column": place.column + place.width if place.width else None,
            "message": message,
            "fix": fix,
            "clause": clause,
        }
        for code, severity, place, message, fix, clause in report.diagnostics
    ]
    changes = report.changes._asdict() if report.changes else {}
    return {
        "format": JSON_FORMAT,
        "passed": report.passed,
        "specs": specs,
        "diagnostics": diagnostics,
        **changes,
    }


def _annotation(diagnostic: Diagnostic, root: str) -> str:
    """A GitHub Actions workflow command. Its path is from the checkout's top, wherever the project is."""
    code, severity, place, message, fix, clause = diagnostic
    top = os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
    path = os.path.relpath(os.path.join(os.path.realpath(root), place.path), top).replace(os.sep, "/")
    properties: dict[str, object] = {
        "file": place.path if path.startswith("../") else path,
        "line": place.line,
        "col": place.column,
    }
    if place.width:
        properties["endColumn"] = place.column + place.width
    properties["title"] = f"{code} {clause}" if clause else code
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{severity} {listed}::{_escaped(message)}%0A{_escaped(fix)}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
