"""A Python file's names, as far as they can be followed without running it."""

import ast
import warnings
from collections.abc import Iterator

from clausewright.cases.problems import UNREADABLE_MARKER
from clausewright.model.diagnostics import DiagnosticError, Place

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self._lines = text.split("\n")
        try:
            with warnings.catch_warnings(action="ignore"):
                self.module = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            place = Place(path, getattr(error, "lineno", 0) or 1, getattr(error, "offset", 0) or 1, 1)
            message = f"this is not valid Python: {getattr(error, 'msg', 'it is nested too deeply')}"
            raise DiagnosticError(UNREADABLE_MARKER.at(place, message, "Correct it.")) from None
        self.values = dict(assignments(self.module.body))
        self.definitions = {node.name: node for node in self.module.body if isinstance(node, Definition)}
        self._imported: dict[str, str] = {}
        for node in ast.walk(self.module):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                self._imported |= {name.asname or name.name: prefix + name.name for name in node.names}

    def follow(self, node: ast.expr) -> ast.expr:
        """What a name of the module was assigned, through any number of names."""
        seen = set()
        while isinstance(node, ast.Name) and node.id in self.values and node.id not in seen:
            seen.add(node.id)
            node = self.values[node.id]
        return node

    def dotted(self, node: ast.expr) -> str:
        """`pytest.mark.skip`, however it was imported or renamed, and whether or not it is called."""
        parts: list[str] = []
        seen = set()
        while isinstance(node := self.follow(node), ast.Attribute | ast.Call) and node not in seen:
            seen.add(node)
            parts += [node.attr] if isinstance(node, ast.Attribute) else []
            node = node.value if isinstance(node, ast.Attribute) else node.func
        first = self._imported.get(node.id, node.id) if isinstance(node, ast.Name) else "?"
        return ".".join([first, *reversed(parts)])

    def place(self, node: ast.expr | ast.stmt) -> Place:
        line = self._lines[node.lineno - 1].encode()  # `ast` counts columns in bytes
        width = len(line[node.col_offset : node.end_col_offset].decode()) * (node.end_lineno == node.lineno)
        return Place(self.path, node.lineno, len(line[: node.col_offset].decode()) + 1, width)


def assignments(body: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from ((target.id, node.value) for target in targets if isinstance(target, ast.Name))


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Everything in it but the insides of the functions and classes that it defines."""
    pending = list(ast.iter_child_nodes(node))[::-1]
    while pending:
        yield (child := pending.pop())
        if not isinstance(child, Definition | ast.Lambda):
            pending += list(ast.iter_child_nodes(child))[::-1]
