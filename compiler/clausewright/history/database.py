"""DuckDB over the recorded files. It only reads them, so it never blocks a run and no run blocks it."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from msgspec.structs import asdict

from clausewright.history.approvals import APPROVALS, read_approvals
from clausewright.history.encoding import encode
from clausewright.history.recording import run_path
from clausewright.history.runs import file_names, file_stems, headers, read_end, recorded_specs, run_ids
from clausewright.history.windows import SHADOW, sittings
from clausewright.history.wording import run_state
from clausewright.model.diagnostics import RefusalError, UsageError

EXPORT_FORMAT = 1
TABLES = ("eval_runs", "runs", "transcripts", "shadow_runs", "approvals")
_OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
_ALLOWED = ("SELECT", "EXPLAIN", "COPY", "CREATE")
_LONGEST_LINE = 2**27

_VERDICT = {"status": "TEXT", "detail": "TEXT", "score": "DOUBLE", "labels": "JSON"}
_TRIAL = {"case": "TEXT", "trial": "INTEGER"}
_CHECKS = [{"criterion": "TEXT", "expected": "TEXT", "verdict": _VERDICT}]
_RESULT = _TRIAL | {"clause": "TEXT", "kind": "TEXT", "tags": ["TEXT"], "checks": _CHECKS}
_CONVERSATION = _TRIAL | {"transcript": "JSON", "standing": "JSON"}
_OUTPUT = {"transcript": "JSON", "rulings": [{"clause": "TEXT", "criterion": "TEXT", "verdict": _VERDICT}]}
_GRADE = """c.verdict.status AS status,
    CASE c.verdict.status WHEN 'pass' THEN coalesce(c.verdict.score, 1)
        WHEN 'fail' THEN coalesce(c.verdict.score, 0) WHEN 'error' THEN 0 END AS score,
    c.verdict.detail AS detail"""
_VIEWS = f"""
CREATE VIEW runs AS
SELECT id AS run_id, spec, started::TIMESTAMP AS started, prompt_version, document_version, state, agent,
    prompt_digest, files_digest, record
FROM _runs;

CREATE VIEW eval_runs AS
SELECT run_id, spec, started, prompt_version, case_id, c.criterion, clause, kind, trial, {_GRADE},
    c.expected, c.verdict.labels, tags, record
FROM (SELECT file, result."case" AS case_id, result.clause, result.kind, coalesce(result.trial, 0) AS trial,
        coalesce(result.tags, []) AS tags, unnest(result.checks) AS c FROM _results)
JOIN runs ON run_id = file;

CREATE VIEW transcripts AS
SELECT run_id, spec, prompt_version, result."case" AS case_id, coalesce(result.trial, 0) AS trial,
    result.transcript ->> '$.turns[#-1].text' AS reply, result.transcript ->> '$.model.model' AS model,
    result.transcript, result.standing
FROM _conversations JOIN runs ON run_id = file WHERE result.transcript IS NOT NULL;

CREATE VIEW shadow_runs AS
SELECT spec, id AS window_id, request AS request_id, side,
    if(side = 'live', live_version, candidate_version) AS prompt_version, c.criterion, c.clause, {_GRADE},
    transcript ->> '$.turns[#-1].text' AS reply, transcript -> '$.turns[#-1].citations' AS citations,
    transcript -> '$.sources' AS sources, transcript
FROM (SELECT *, output.transcript, unnest(output.rulings) AS c FROM (
    SELECT *, unnest(['live', 'candidate']) AS side, unnest([live, candidate]) AS output FROM (
        SELECT * FROM _pairs JOIN _windows ON parse_filename(record, true) = file WHERE request IS NOT NULL
        QUALIFY row_number() OVER (PARTITION BY spec, id, request ORDER BY file) = 1)));
"""
_RUN_COLUMNS = "id spec started prompt_version document_version state agent prompt_digest files_digest record"
_WINDOW_COLUMNS = "id spec live_version candidate_version record"


def query(root: str, statement: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The columns and rows of the last statement."""
    with _history(root) as connection:
        try:
            statements = connection.extract_statements(statement)
            if not statements:
                raise UsageError("The query is empty.")
            if any(each.type.name not in _ALLOWED for each in statements):
                raise UsageError(
                    f"Only {', '.join(_ALLOWED)} are run: history is read-only, and nothing is "
                    "downloaded. `clausewright export` writes a database that is yours to change."
                )
            connection.execute(statement)
            return [column[0] for column in connection.description or ()], connection.fetchall()
        except duckdb.Error as error:
            raise UsageError(f"{error}\n\nThe tables are {', '.join(TABLES)}.") from error


def export(root: str, target: str) -> dict[str, int]:
    """Writes a database that stands alone, whole or not at all, and returns each table's size."""
    folder = os.path.dirname(os.path.abspath(target))
    os.makedirs(folder, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".export-") as scratch:
        unfinished = os.path.join(scratch, "history.duckdb")
        try:
            with _history(root) as connection:
                connection.execute(f"ATTACH {_literal(unfinished)} AS out")
                connection.execute(f"CREATE TABLE out.clausewright AS SELECT {EXPORT_FORMAT} AS format")
                sizes = {
                    table: connection.execute(f"CREATE TABLE out.{table} AS FROM {table}").fetchall()[0][0]
                    for table in TABLES
                }
                connection.execute("CHECKPOINT out")
        except duckdb.Error as error:
            raise RefusalError(f"Cannot write {target}: {error}") from error
        os.replace(unfinished, target)
    return sizes


@contextmanager
def _history(root: str) -> Iterator[duckdb.DuckDBPyConnection]:
    runs = [
        asdict(header) | {"state": run_state(read_end(root, header)), "record": run_path(spec, header.id)}
        for spec in recorded_specs(root)
        for header in headers(root, spec, run_ids(root, spec))
    ]
    windows = [
        asdict(window) | {"record": path}
        for spec in file_names(os.path.join(root, SHADOW))
        for window, path in sittings(root, spec)
    ]
    approvals = [
        {"spec": spec, "request_id": request, "approved": approved}
        for spec in file_stems(os.path.join(root, APPROVALS), ".json")
        for request, approved in read_approvals(root, spec).items()
    ]
    with (
        TemporaryDirectory() as spill,
        duckdb.connect(config=_OFFLINE | {"temp_directory": spill}) as connection,
    ):
        for statement in (
            "SET enable_progress_bar = false",
            _table("_runs", dict.fromkeys(_RUN_COLUMNS.split(), "TEXT"), runs),
            _table("_windows", dict.fromkeys(_WINDOW_COLUMNS.split(), "TEXT"), windows),
            _table("approvals", {"spec": "TEXT", "request_id": "TEXT", "approved": "BOOLEAN"}, approvals),
            _lines("_results", {"result": _RESULT}, root, runs),
            _lines("_conversations", {"result": _CONVERSATION}, root, runs),
            _lines("_pairs", {"request": "TEXT", "live": _OUTPUT, "candidate": _OUTPUT}, root, windows),
            _VIEWS,
        ):
            connection.execute(statement)
        yield connection


def _table(name: str, columns: dict[str, str], rows: list[dict[str, Any]]) -> str:
    parsed = f"from_json({_literal(encode(rows).decode())}, {_literal(encode([columns]).decode())})"
    return f"CREATE TABLE {name} AS SELECT unnest({parsed}, recursive := true)"


def _lines(name: str, shape: dict[str, Any], root: str, files: list[dict[str, Any]]) -> str:
    """Typed by from_json, since read_ndjson's own `columns` cost 25 ms for each file."""
    source = "(SELECT NULL::JSON AS json, '' AS filename LIMIT 0)"
    if paths := [os.path.join(root, file["record"]) for file in files]:
        longest = min(max(2**24, *map(os.path.getsize, paths)), _LONGEST_LINE)
        listing = ", ".join(_literal(glob.escape(path)) for path in paths)
        # ignore_errors passes over the torn last line of a run that was killed or is still going.
        source = f"""read_ndjson_objects([{listing}], filename = true, hive_partitioning = false,
            ignore_errors = true, maximum_object_size = {longest})"""
    return f"""CREATE VIEW {name} AS SELECT unnest(from_json(json, {_literal(encode(shape).decode())})),
        parse_filename(filename, true) AS file FROM {source}"""


def _literal(text: str) -> str:
    """A view cannot hold a parameter, and neither can ATTACH."""
    return "'" + text.replace("'", "''") + "'"
