import json

import duckdb
import pytest

from clausewright.history.database import TABLES
from clausewright.model.diagnostics import UsageError
from tests.history.desk import set_faults, sql, write_desk
from tests.support import Scratch


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Under a path that means something else in SQL, as a glob and as a Hive partition."""
    project = write_desk(Scratch(tmp_path_factory.mktemp("sql") / "it's [a] status=é"))
    set_faults(project, "no-sunday")
    project.pytest(expect=1)
    return project


def test_eval_runs_has_a_row_for_each_check_and_leads_to_the_transcript(recorded):
    query = """SELECT prompt_version, criterion, clause, kind, trial, status, score, reply, record
        FROM eval_runs JOIN transcripts USING (run_id, prompt_version, case_id, trial)
        WHERE status != 'pass'"""
    [row] = json.loads(recorded.cli("sql", query, "--format", "json", expect=0).stdout)
    assert "nine to five" in recorded.read(row.pop("record"))
    assert list(row.values()) == [
        "1.0.0",
        "mentions",
        "§9.1",
        "holds",
        0,
        "fail",
        0,
        "We are there from nine to five.",
    ]


@pytest.mark.parametrize("table", TABLES)
def test_every_table_exists_before_anything_is_recorded(project, table):
    assert sql(project, f"FROM {table}") == []
    assert list(project.root.iterdir()) == []


@pytest.mark.parametrize(
    "statement",
    [
        "INSTALL httpfs FROM 'http://127.0.0.1:9'",
        "SELECT 1; SET autoinstall_known_extensions = true",
        "DROP VIEW runs",
    ],
)
def test_statements_that_download_or_change_are_refused(recorded, statement):
    with pytest.raises(UsageError, match="read-only"):
        sql(recorded, statement)


def test_no_extension_is_fetched_on_demand(recorded):
    assert sql(recorded, "SELECT current_setting('autoinstall_known_extensions')") == [(False,)]


def test_a_bad_query_is_a_wrong_call(recorded):
    output = recorded.cli("sql", "SELECT nonsense FROM eval_runs", expect=2).output
    assert "nonsense" in output and "Traceback" not in output


def test_what_a_terminal_would_obey_is_shown_as_text(recorded):
    shown = recorded.cli("sql", "SELECT chr(27) || '[2J' || chr(10) || '.' AS a", expect=0).stdout
    assert shown.endswith("\n\ufffd[2J .\n")


def test_an_export_stands_alone_and_replaces_nothing_unasked(recorded, tmp_path):
    target = tmp_path / "o'clock.duckdb"
    recorded.cli("export", target, expect=0)
    assert "--replace" in recorded.cli("export", target, expect=2).output
    recorded.cli("export", target, "--replace", expect=0)
    assert list(tmp_path.iterdir()) == [target]
    with duckdb.connect(target, config={"enable_external_access": False}) as exported:
        for table in TABLES:
            query = f"FROM {table} ORDER BY ALL"
            assert exported.execute(query).fetchall() == sql(recorded, query)
        assert exported.execute("SELECT format FROM clausewright").fetchall() == [(1,)]
