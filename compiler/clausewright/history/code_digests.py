"""What a user's test or property does, as data that layout, comments and Python's version do not change."""

import ast
from collections import defaultdict
from collections.abc import Iterable


class Code:
    """One Python file. What it imports is not followed, since that may be the agent under test."""

    def __init__(self, text: str) -> None:
        self._module = ast.parse(text)
        self._bindings: dict[str, list[ast.stmt]] = defaultdict(list)
        classes = (node for node in self._module.body if isinstance(node, ast.ClassDef))
        for statement in (*self._module.body, *(each for node in classes for each in node.body)):
            for name in _bound_by(statement):
                self._bindings[name].append(statement)

    def function(self, names: Iterable[str]) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
        """The one that is reached through these classes."""
        found: ast.AST | None = self._module
        for name in names:
            inside = reversed(getattr(found, "body", ()))
            found = next((node for node in inside if getattr(node, "name", None) == name), None)
        return found if isinstance(found, ast.FunctionDef | ast.AsyncFunctionDef) else None

    def meaning(self, *nodes: ast.AST) -> list[object]:
        """These nodes, and every helper, fixture and constant of the file that they lead to."""
        reached = list(nodes)
        for node in reached:
            for name in _names(node):
                reached += (each for each in self._bindings.get(name, ()) if each not in reached)
        return [_shape(node) for node in reached if not _is_docstring(node)]


def _bound_by(statement: ast.stmt) -> list[str]:
    """Any other statement, such as `WORDS.clear()`, may change whatever it names."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign):
        return [name for target in statement.targets for name in _names(target)]
    return _names(statement.target if isinstance(statement, ast.AnnAssign) else statement)


def _names(tree: ast.AST) -> list[str]:
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.arg(arg=name) | ast.Attribute(value=ast.Name(id="self"), attr=name):
                found.add(name)
    return sorted(found)


def _shape(value: object) -> object:
    if isinstance(value, ast.AST):
        fields = {name: _shape(each) for name, each in ast.iter_fields(value) if each not in (None, [])}
        return [type(value).__name__, fields]
    if isinstance(value, list):
        return [_shape(each) for each in value if not _is_docstring(each)]
    return ascii(value)


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
