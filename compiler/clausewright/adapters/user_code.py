"""Importing a user's code, with each spec's folder as a package of its own.

Two specs may each have an `agent.py` and a `helpers.py`, so no spec's folder goes on `sys.path`. Its
modules get an `__import__` that looks beside the spec first, which also serves an import made later,
inside a function.
"""

import builtins
import os
import re
import sys
import zlib
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from clausewright.adapters.crashes import describe_crash
from clausewright.model.agent import AgentError


class SpecPackage:
    def __init__(self, root: str, folder: str) -> None:
        self.root = os.path.realpath(root)
        self.folder = folder
        self.path = os.path.normpath(os.path.join(self.root, folder))
        label = re.sub(r"\W", "_", os.path.basename(self.path))
        self.name = f"spec_{label}_{zlib.crc32(os.fsencode(self.path)):08x}"
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._loaded: dict[str, Any] = {}

    def load(self, reference: str) -> Any:
        """The user's `module:name`, from beside the spec or else from the project root."""
        if reference not in self._loaded:
            self._loaded[reference] = self._find(reference)
        return self._loaded[reference]

    def _find(self, reference: str) -> Any:
        module_name, _, attribute = reference.partition(":")
        if not module_name or not attribute:
            raise AgentError(f"`{reference}` should be written module:name, such as agent:review")
        module_name = module_name.removesuffix(".py").replace("/", ".")
        try:
            found: Any = self.import_module(module_name)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and self._is_absent(module_name, error):
                where = f"in {self.folder} or in the project root"
                raise AgentError(
                    f"cannot load `{reference}`: there is no module `{module_name}` {where}"
                ) from None
            raise AgentError(f"cannot load `{reference}`: {describe_crash(error, self.root)}") from None
        for part in attribute.split("."):
            if not hasattr(found, part):
                raise AgentError(f"cannot load `{reference}`: `{module_name}` has no `{attribute}`")
            found = getattr(found, part)
        return found

    def import_module(self, name: str) -> ModuleType:
        """Raises whatever the module does. pytest rewrites a test module's assertions as usual."""
        self._install()
        return import_module(f"{self.name}.{name}" if self._holds(name) else name)

    def _install(self) -> None:
        if self.root not in sys.path:
            sys.path.insert(0, self.root)
        if sys.meta_path[0] is not _FINDER:
            sys.meta_path[:] = [_FINDER, *(finder for finder in sys.meta_path if finder is not _FINDER)]
        if self.name not in sys.modules:
            invalidate_caches()
            spec = ModuleSpec(self.name, None, is_package=True)
            spec.submodule_search_locations = [self.path]
            _FINDER.packages[self.name] = self
            sys.modules[self.name] = module_from_spec(spec)

    def _holds(self, name: str) -> bool:
        first = name.partition(".")[0]
        path = os.path.join(self.path, first)
        if os.path.isfile(f"{path}.py") or os.path.isfile(os.path.join(path, "__init__.py")):
            return True
        # As in Python itself, a folder with no __init__.py gives way to a real module of that name.
        return os.path.isdir(path) and getattr(find_spec(first), "origin", None) is None

    def _is_absent(self, name: str, error: ModuleNotFoundError) -> bool:
        missing = (error.name or "").removeprefix(f"{self.name}.")
        return f"{name}.".startswith(f"{missing}.")

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        if level or not self._holds(name):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self.name}.{name.partition('.')[0]}"]


class _Loader(SourceFileLoader):
    """Keeps no bytecode, which Python would trust after a quick edit that left the size unchanged."""

    def __init__(self, spec: ModuleSpec, package: SpecPackage) -> None:
        super().__init__(spec.name, str(spec.origin))
        self.found_by = spec.loader
        self.package = package

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.package.builtins
        if self.found_by is None or type(self.found_by) is SourceFileLoader:
            exec(self.source_to_code(self.get_data(self.path), self.path), vars(module))
        else:
            self.found_by.exec_module(module)


class _Finder:
    def __init__(self) -> None:
        self.packages: dict[str, SpecPackage] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package = self.packages.get(name.partition(".")[0])
        if package is None:
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and (spec.origin or "").endswith(".py"):
            spec.loader = _Loader(spec, package)
        return spec


_FINDER = _Finder()
