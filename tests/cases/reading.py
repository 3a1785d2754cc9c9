"""Loading files that are given as text."""

from textwrap import dedent

from clausewright.cases import load

FOLDER = "specs/demo"
HEAD = "- clause: 1.1\n  kind: holds\n"


class TextFiles:
    def __init__(self, texts):
        self.data = {
            f"{FOLDER}/{name}": text if isinstance(text, bytes) else dedent(text).encode()
            for name, text in texts.items()
        }

    def read(self, path):
        return self.data.get(path)

    def names(self, folder):
        below = [path.removeprefix(f"{folder}/") for path in self.data if path.startswith(f"{folder}/")]
        return sorted({"".join(path.partition("/")[:2]) for path in below})


def load_texts(texts):
    return load(TextFiles({"table.csv": "id,due\n"} | texts), FOLDER)


def case_text(body):
    """A file of one case, whose third line is the body's first."""
    return HEAD + "".join(f"  {line}\n" for line in body.split("\n"))


def one_case(body):
    loaded = load_texts({"cases.yaml": case_text(body)})
    assert loaded.diagnostics == []
    (entry,) = loaded.entries
    assert not entry.broken
    return entry.case


def suite(text):
    loaded = load_texts({"suite.yaml": text})
    assert loaded.diagnostics == []
    return loaded.suite


def findings(loaded):
    return [(found.code, found.place.line, found.place.column) for found in loaded.diagnostics]
