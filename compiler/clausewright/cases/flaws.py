"""Why a hand-written test could not fail. Each reason follows the test's name in a sentence."""

import ast
from collections import Counter
from collections.abc import Iterator

from clausewright.cases.sourcecode import Definition, Function, SourceFile, assignments, own_nodes

_SKIPPED, _MAY_SKIP, _XFAILED = "is skipped", "may be skipped", "is expected to fail"
_EXCUSES = {"skip": _SKIPPED, "skipif": _MAY_SKIP, "importorskip": _MAY_SKIP, "xfail": _XFAILED}
_EXCUSES |= {"skipIf": _MAY_SKIP, "skipUnless": _MAY_SKIP, "SkipTest": _SKIPPED, "expectedFailure": _XFAILED}
_RAISING = ("pytest.raises", "pytest.warns", "pytest.fail", "AssertionError")
_CATCH_ALLS = {"AssertionError", "Exception", "BaseException"}


def excuse(nodes: list[ast.AST], source: SourceFile) -> str | None:
    """Any way in which these markers or statements skip a test, or let it fail."""
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            name = source.dotted(node)
            last = name.rpartition(".")[2]
            if last == "skipTest" or (name.startswith(("pytest.", "unittest.")) and last in _EXCUSES):
                return _EXCUSES.get(last, _SKIPPED)
        elif isinstance(node, ast.Call) and source.dotted(node) == "pytest.mark.parametrize":
            values = [*node.args[1:2], *(word.value for word in node.keywords if word.arg == "argvalues")]
            if any(getattr(source.follow(value), "elts", None) == [] for value in values):
                return "is skipped, since it has no parameters"
    return None


def uncollectable(definition: Definition, source: SourceFile) -> str | None:
    reason = None
    if isinstance(definition, ast.ClassDef):
        methods = {node.name for node in definition.body if isinstance(node, Function)}
        if switched_off(definition.body):
            reason = "`__test__` is false"
        elif not any(source.dotted(base).endswith("TestCase") for base in definition.bases):
            if not definition.name.startswith("Test"):
                reason = f"the name `{definition.name}` does not start with `Test`"
            elif methods & {"__init__", "__new__"}:
                reason = f"`{definition.name}` has a constructor"
    elif not definition.name.startswith("test"):
        reason = "its name does not start with `test`"
    elif any(source.dotted(node) == "pytest.fixture" for node in definition.decorator_list):
        reason = "it is a fixture"
    elif any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(definition)):
        reason = "it is a generator"
    return reason and f"is not collected by pytest: {reason}"


def switched_off(body: list[ast.stmt]) -> bool:
    value = dict(assignments(body)).get("__test__")
    return isinstance(value, ast.Constant) and not value.value


def flaw_in_body(test: Function, neighbours: dict[str, Function], source: SourceFile) -> str | None:
    """It looks into the helpers and fixtures of the same file that the test uses."""
    used = _with_helpers(test, neighbours, source)
    if reason := excuse(
        [node for function in used for part in function.body for node in ast.walk(part)], source
    ):
        return reason
    real = [can_fail for function in used for can_fail in _Assertions(function, source).among(function.body)]
    return None if any(real) else "asserts only what cannot be false" if real else "asserts nothing"


def _with_helpers(test: Function, neighbours: dict[str, Function], source: SourceFile) -> list[Function]:
    known = neighbours | {node.name: node for node in own_nodes(test) if isinstance(node, Function)}
    used = [test]
    for function in used:
        for node in own_nodes(function):
            name = getattr(node, "id", None) or getattr(node, "arg", None)
            if isinstance(node, ast.Attribute) and source.dotted(node.value) == "self":
                name = node.attr
            if name in known and known[name] not in used:
                used.append(known[name])
    return used


class _Assertions:
    def __init__(self, function: Function, source: SourceFile) -> None:
        self._source = source
        names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
        bound = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        values = assignments(function.body)
        self._constants = {
            name for name, value in values if bound[name] == 1 and isinstance(value, ast.Constant)
        }

    def among(self, body: list[ast.stmt], guarded: bool = False) -> Iterator[bool]:
        """For each assertion that can be reached, whether anything could make it fail."""
        for node in body:
            if isinstance(node, ast.Assert):
                is_false = isinstance(node.test, ast.Constant) and not node.test.value
                yield (guarded and is_false) or not self._is_settled(node.test)
            elif isinstance(node, ast.If | ast.While) and isinstance(node.test, ast.Constant):
                yield from self.among(node.body if node.test.value else node.orelse, guarded)
            elif not isinstance(node, Definition):
                yield from self._within(node)
            if isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue):
                return

    def _within(self, node: ast.AST) -> Iterator[bool]:
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[0], ast.stmt):
                if field != "body" or not self._swallows_failures(node):
                    yield from self.among(children, guarded=True)
                continue
            for child in children:
                if isinstance(child, ast.Call):
                    name = self._source.dotted(child)
                    if name in _RAISING:
                        yield True
                    elif name.rpartition(".")[2].startswith("assert"):
                        yield not child.args or not all(map(self._is_constant, child.args))
                if isinstance(child, ast.AST) and not isinstance(child, ast.Lambda):
                    yield from self._within(child)

    def _swallows_failures(self, node: ast.AST) -> bool:
        managers = [item.context_expr for item in getattr(node, "items", ())]
        caught = [one for one in managers if self._source.dotted(one) == "contextlib.suppress"]
        for handler in getattr(node, "handlers", ()):
            if not any(isinstance(inner, ast.Raise) for inner in ast.walk(handler)):
                caught.append(handler.type or ast.Name("BaseException"))
        return any(getattr(name, "id", None) in _CATCH_ALLS for types in caught for name in ast.walk(types))

    def _is_settled(self, test: ast.expr) -> bool:
        match test:
            case ast.BoolOp(op=ast.Or(), values=values):
                return any(self._is_settled(one) and getattr(one, "value", True) for one in values)
            case ast.Tuple() | ast.List() | ast.Lambda() | ast.GeneratorExp() | ast.JoinedStr():
                return True
            case ast.Compare(left=ast.Name() | ast.Attribute() as left, comparators=[right]):
                if ast.dump(left) == ast.dump(right):
                    return True
        return self._is_constant(test)

    def _is_constant(self, value: ast.expr) -> bool:
        return all(node.id in self._constants for node in ast.walk(value) if isinstance(node, ast.Name))
