"""The YAML block that opens a document."""

from collections.abc import Iterator

import yaml

from clausewright.parse.numbers import line_number
from clausewright.parse.problems import FRONT_MATTER, HIDDEN_CLAUSE, OVER_LIMIT
from clausewright.parse.source import Source

MAX_CHARACTERS = 100_000
MAX_DEPTH = 20


def body_start(lines: list[str]) -> int:
    """The first line after the front matter, which is 0 where there is none."""
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if lines[first].rstrip() != "---":
        return 0
    return next((i + 1 for i in range(first + 1, len(lines)) if lines[i].rstrip() in ("---", "...")), 0)


def read_version(source: Source, end: int) -> str:
    """The version as typed, or nothing once the reason has been reported."""
    if not end:
        fix = "Start the file with three lines: `---`, `version: 1.0.0` and `---`."
        source.report(FRONT_MATTER, 0, "the document has no front matter, or it is never closed", fix)
        return ""
    text = "\n".join(source.lines[: end - 1]).replace("\t", " ")
    if len(text) > MAX_CHARACTERS:
        message = f"the front matter is over the limit of {MAX_CHARACTERS:,} characters"
        source.report(OVER_LIMIT, 0, message, "Close it with `---` below the version.")
        return ""
    for line in range(end):
        number, rest = line_number(source.lines[line].lstrip("#-+ "))
        if number and rest and source.lines[line][0] != " ":
            fix = "Close the front matter with `---` above it."
            source.report(HIDDEN_CLAUSE, line, f"{number} is inside the front matter", fix, number)
    try:
        versions = [(line, value) for line, key, value in _entries(text) if key.lower() == "version"]
    except yaml.YAMLError as error:
        mark, reason = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        fix = "Write each entry as `name: value`, and quote a value that holds a colon."
        line = min(mark.line, end - 1) if mark else 0
        source.report(FRONT_MATTER, line, f"the front matter is not valid YAML: {reason}", fix)
        return ""
    if len(versions) > 1:
        source.report(FRONT_MATTER, min(versions[1][0], end - 1), "`version` is given twice", "Keep one.")
    elif not versions or versions[0][1] in ("", "null", "~"):
        fix = "Give it a line such as `version: 1.0.0`."
        source.report(FRONT_MATTER, 0, "the front matter has no version", fix)
    return versions[0][1] if versions else ""


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """The top-level keys. Events are read, not values: `1.10` stays text and no alias is expanded."""
    depth, nodes = 0, []
    for event in yaml.parse(text, yaml.BaseLoader):
        if depth == 0 and isinstance(event, yaml.SequenceStartEvent):
            return
        if depth == 1 and isinstance(event, yaml.NodeEvent):
            nodes.append(event)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem=f"it nests over the limit of {MAX_DEPTH} deep")
    for key, value in zip(nodes[::2], nodes[1::2], strict=True):
        line = key.start_mark.line if key.start_mark else 0
        yield line, getattr(key, "value", ""), " ".join(getattr(value, "value", "").split()).strip("“”‘’")
