"""What one compile saw of the project."""

from codecs import BOM_UTF8

from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.digests import digest
from clausewright.workspace.files import Files
from clausewright.workspace.project import LOCK_FILE


class RecordedFiles:
    """Reads each file and folder once, so that a compile sees one state of it, and remembers which."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._contents: dict[str, bytes | None] = {}
        self._listings: dict[str, list[str]] = {}
        self._asked: set[str] = set()  # what could not be read, too

    def read(self, path: str) -> bytes | None:
        if path not in self._contents:
            self._asked.add(path)
            self._contents[path] = self._files.read(path)
        return self._contents[path]

    def names(self, folder: str) -> list[str]:
        if folder not in self._listings:
            self._asked.add(f"{folder}/")
            self._listings[folder] = _listing(self._files, folder)
        return list(self._listings[folder])

    def suppose(self, path: str, content: bytes) -> None:
        """From here on, acts as though this had been written."""
        self._contents[path] = content
        folder, _, name = path.rpartition("/")
        if folder in self._listings and not _is_litter(folder, name):
            self._listings[folder] = sorted({*self._listings[folder], name})

    def digests(self) -> dict[str, str | None]:
        """By path, which for a folder ends in a slash. None stands for a file that was not there."""
        return {path: input_digest(self, path) for path in sorted(self._asked)}


def input_digest(files: Files, path: str) -> str | None:
    """Blind to line ends and a byte-order mark, as the compiler is."""
    try:
        content = ascii(_listing(files, path[:-1])).encode() if path.endswith("/") else files.read(path)
    except DiagnosticError as error:
        return error.diagnostics[0].code
    return None if content is None else digest(content.removeprefix(BOM_UTF8))


def _listing(files: Files, folder: str) -> list[str]:
    return [name for name in files.names(folder) if not _is_litter(folder, name)]


def _is_litter(folder: str, name: str) -> bool:
    """What editors, Python and other commands leave about. It holds no case, and comes and goes."""
    if name in ("baselines/", LOCK_FILE):
        return "/cases/" not in f"{folder}/"
    return name.startswith(".") or name.endswith(("~", "#")) or name == "__pycache__/"
