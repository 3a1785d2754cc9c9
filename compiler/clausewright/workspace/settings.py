"""The `[tool.clausewright]` table of pyproject.toml."""

import re
from itertools import permutations

from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place, did_you_mean
from clausewright.workspace.files import Files, decode, resolve
from clausewright.workspace.problems import BAD_SETTING

SETTINGS_FILE = "pyproject.toml"
KEYS = ["specs", "generated", "docs"]


def read_folders(files: Files) -> dict[str, str]:
    """The project's folders, by their settings' names."""
    folders = {"specs": "specs", "generated": "generated"}
    data = files.read(SETTINGS_FILE)
    if data is None or b"clausewright" not in data.lower():
        return folders
    text = decode(data, SETTINGS_FILE)
    faults: list[Diagnostic] = []
    for key, value in _table(text).items():
        try:
            folders[key] = _folder(key, value, _place(text, key))
        except DiagnosticError as error:
            faults += error.diagnostics
    for (key, folder), (other_key, other) in permutations(folders.items(), 2):
        # Letter case is ignored, as macOS and Windows ignore it.
        inner, outer = f"{folder.casefold()}/", f"{other.casefold()}/"
        if inner.startswith(outer) and (inner != outer or key < other_key):
            message = f"the `{key}` folder ({folder}) overlaps the `{other_key}` folder ({other})"
            fix = "Choose folders that are neither the same nor inside one another."
            faults.append(BAD_SETTING.at(_place(text, key, other_key), message, fix))
    if faults:
        raise DiagnosticError(*faults)
    return folders


def _table(text: str) -> dict[str, object]:
    import tomllib

    try:
        settings = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, where = str(error).rpartition(" (at ")
        line, column = map(int, re.findall(r"\d+", where) or [text.rstrip().count("\n") + 1, 1])
        place, message = Place(SETTINGS_FILE, line, column), f"{SETTINGS_FILE} is not valid TOML: {reason}"
        raise DiagnosticError(BAD_SETTING.at(place, message, "Correct this line.")) from error
    tools = settings["tool"] if isinstance(settings.get("tool"), dict) else {}
    for key in (*settings, *(f"tool.{name}" for name in tools if name != "clausewright")):
        if key.lower() in ("clausewright", "tool.clausewright"):
            place = Place(SETTINGS_FILE, text.partition(f"[{key}")[0].count("\n") + 1)
            message = f"settings under `{key}` are never read"
            raise DiagnosticError(BAD_SETTING.at(place, message, "Write [tool.clausewright]."))
    table = tools.get("clausewright", {})
    if not isinstance(table, dict):
        fix = "Write [tool.clausewright] on a line of its own, with the settings below it."
        raise DiagnosticError(BAD_SETTING.at(_place(text), "`tool.clausewright` is not a table", fix))
    return table


def _folder(key: str, value: object, place: Place) -> str:
    if key not in KEYS:
        fix = f"{did_you_mean(key, KEYS)}The settings are `specs`, `generated` and `docs`."
        raise DiagnosticError(BAD_SETTING.at(place, f"unknown setting `{key}`", fix))
    fix = f'Name a folder inside the project, such as {key} = "agents/{key}".'
    if not isinstance(value, str):
        raise DiagnosticError(BAD_SETTING.at(place, f"`{key}` must be a folder's path, in quotes", fix))
    try:
        folder = resolve("", value, place)
    except DiagnosticError as error:
        raise DiagnosticError(error.diagnostics[0]._replace(fix=fix)) from error
    if folder == "." or {".git", ".clausewright"} & set(folder.lower().split("/")):
        message = f"`{key}` cannot be the project's root, nor be in .git or .clausewright"
        raise DiagnosticError(BAD_SETTING.at(place, message, fix))
    return folder


def _place(text: str, *keys: str) -> Place:
    """Where the first of these keys is set, or else where the table starts. tomllib keeps no positions."""
    lines = text.split("\n")
    openings = (n for n, line in enumerate(lines) if line.lstrip().startswith(("[tool.clausew", "clausew")))
    start = next(openings, 0)
    for key in keys:
        for number, line in enumerate(lines[start:], start + 1):
            if "=" in line and line.partition("=")[0].rpartition(".")[2].strip(" \t\"'") == key:
                return Place(SETTINGS_FILE, number, line.index(key) + 1)
    return Place(SETTINGS_FILE, start + 1)
