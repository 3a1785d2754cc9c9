"""Finding the pytest functions that carry the `clause` marker, without importing their file."""

import ast
from collections.abc import Iterator

from clausewright.cases import flaws
from clausewright.cases.problems import UNREADABLE_MARKER
from clausewright.cases.rules import clause_id
from clausewright.cases.sourcecode import Definition, Function, SourceFile, own_nodes
from clausewright.model.cases import HandWritten
from clausewright.model.diagnostics import Diagnostic, DiagnosticError, Place
from clausewright.workspace.files import Files, read_text

_MARKER = "pytest.mark.clause"
_FIX = 'Write @pytest.mark.clause("§5.2", kind="meets") above the test, with both in quotes.'


def find_tests(files: Files, path: str) -> tuple[list[HandWritten], list[Diagnostic]]:
    try:
        finder = _Finder(SourceFile(path, read_text(files, path) or ""))
        return finder.find(), finder.found
    except DiagnosticError as error:
        return [], list(error.diagnostics)
    except RecursionError:
        return [], [UNREADABLE_MARKER.at(Place(path), "this file is nested too deeply", "Simplify it.")]


def marked_clauses(path: str, text: str) -> Iterator[tuple[Place, str]]:
    """Where each marker's clause is written, and as what."""
    source = SourceFile(path, text)
    for marker in _all_markers(source):
        for written in map(source.follow, marker.args[:1]):
            if isinstance(written, ast.Constant) and isinstance(written.value, str):
                yield source.place(written), written.value


def _all_markers(source: SourceFile) -> list[ast.Call]:
    calls = (node for node in ast.walk(source.module) if isinstance(node, ast.Call))
    return [call for call in calls if source.dotted(call) == _MARKER]


class _Finder:
    def __init__(self, source: SourceFile) -> None:
        self.found: list[Diagnostic] = []
        self._source = source
        self._applied: set[ast.expr] = set()

    def find(self) -> list[HandWritten]:
        module = self._source.module
        # A marker that is only given a name here, as in `slow = pytest.mark.skip()`, skips nothing.
        run_on_import = [node.func for node in own_nodes(module) if isinstance(node, ast.Call)]
        calls: list[ast.AST] = [one for one in run_on_import if ".mark." not in self._source.dotted(one)]
        flaw = flaws.excuse(calls, self._source)
        if flaws.switched_off(module.body):
            flaw = "is not collected by pytest: `__test__` is false"
        tests = list(self._in_scope(module, "", self._pytestmark(module), flaw, {}))
        for marker in _all_markers(self._source):
            if marker not in self._applied:
                self._report(marker, "this marker is not on a test function, a test class or `pytestmark`")
        return list(dict.fromkeys(tests))

    def _in_scope(
        self,
        scope: ast.Module | Definition,
        prefix: str,
        inherited: list[ast.expr],
        outer_flaw: str | None,
        neighbours: dict[str, Function],
    ) -> Iterator[HandWritten]:
        neighbours = neighbours | {node.name: node for node in scope.body if isinstance(node, Function)}
        inside = list(own_nodes(scope))
        last_bound = {name: node for node in inside if (name := _name_bound(node))}
        for node in (node for node in inside if isinstance(node, Definition)):
            own = [self._source.follow(decorator) for decorator in node.decorator_list]
            flaw = outer_flaw or flaws.uncollectable(node, self._source)
            if not flaw and node not in scope.body:
                flaw = "is defined under a condition, so pytest may not collect it"
            elif not flaw and last_bound[node.name] is not node:
                flaw = "is replaced by a later definition of the same name"
            name = prefix + node.name
            if isinstance(node, ast.ClassDef):
                marks = inherited + own + self._pytestmark(node) + self._from_bases(node, set())
                yield from self._in_scope(node, f"{name}::", marks, flaw, neighbours)
                continue
            marks = own + inherited if node.name.startswith("test") else own
            if markers := [mark for mark in marks if self._source.dotted(mark) == _MARKER]:
                flaw = flaw or flaws.excuse([n for mark in marks for n in ast.walk(mark)], self._source)
                flaw = flaw or flaws.flaw_in_body(node, neighbours, self._source)
                for marker in markers:
                    yield from self._read(marker, name, flaw)
            nested = "is not collected by pytest: it is inside a function"
            yield from self._in_scope(node, f"{name}::", [], nested, neighbours)

    def _pytestmark(self, scope: ast.Module | ast.ClassDef) -> list[ast.expr]:
        marks: list[ast.expr] = []
        for node in own_nodes(scope):
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                if getattr(target, "id", None) == "pytestmark":
                    value = self._source.follow(node.value)
                    kept = marks if isinstance(node, ast.AugAssign) or node not in scope.body else []
                    marks = kept + [self._source.follow(mark) for mark in getattr(value, "elts", [value])]
        return marks

    def _from_bases(self, definition: ast.ClassDef, seen: set[ast.ClassDef]) -> list[ast.expr]:
        marks: list[ast.expr] = []
        for name in map(self._source.dotted, definition.bases):
            if isinstance(base := self._source.definitions.get(name), ast.ClassDef) and base not in seen:
                seen.add(base)
                marks += [*map(self._source.follow, base.decorator_list), *self._pytestmark(base)]
                marks += self._from_bases(base, seen)
        return marks

    def _read(self, marker: ast.expr, function: str, flaw: str | None) -> Iterator[HandWritten]:
        self._applied.add(marker)
        words = {word.arg: self._source.follow(word.value) for word in getattr(marker, "keywords", ())}
        if not isinstance(marker, ast.Call) or len(marker.args) != 1 or list(words) != ["kind"]:
            return self._report(marker, "the marker takes one clause and `kind=`, and nothing else")
        written, kind = (
            getattr(self._source.follow(n), "value", None) for n in (marker.args[0], words["kind"])
        )
        if not isinstance(written, str) or not (clause := clause_id(written)):
            return self._report(marker.args[0], "this is not a clause's number in quotes")
        if not isinstance(kind, str):
            return self._report(words["kind"], "this is not one kind in quotes")
        yield HandWritten(clause, kind, function, self._source.place(marker), flaw)

    def _report(self, node: ast.expr, message: str) -> None:
        self.found.append(UNREADABLE_MARKER.at(self._source.place(node), message, _FIX))


def _name_bound(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name
    return node.name if isinstance(node, Definition) else None
