"""The one Jinja environment."""

import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import cache_from_source

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined, select_autoescape
from jinja2.bccache import Bucket

from clausewright.render.markup import FILTERS, GOOD_STATES
from clausewright.workspace.digests import digest


class _BesidePythonBytecode(FileSystemBytecodeCache):
    """Compiling the templates takes longer than rendering a small spec, so keep them as Python keeps .pyc."""

    def __init__(self) -> None:
        # Jinja notices a changed template, but not a change to itself or to the options below.
        with open(__file__, "rb") as file:
            options = digest(file.read())[:8]
        pattern = f"%s.{sys.implementation.cache_tag}.jinja-{jinja2.__version__}.{options}.cache"
        source = os.path.join(import_module("clausewright.templates").__path__[0], "__init__.py")
        super().__init__(os.path.dirname(cache_from_source(source)), pattern)

    def dump_bytecode(self, bucket: Bucket) -> None:
        # Whatever PYTHONDONTWRITEBYTECODE says: pip compiles modules as it installs them, but not templates.
        with suppress(OSError):  # installed read-only
            os.makedirs(self.directory, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment() -> Environment:
    made = Environment(
        loader=PackageLoader("clausewright.templates", "."),
        autoescape=select_autoescape(["html.j2"], default_for_string=False),
        bytecode_cache=_BesidePythonBytecode(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters.update(FILTERS)
    made.tests["good"] = GOOD_STATES.__contains__
    return made


def render(template: str, **values: object) -> bytes:
    return environment().get_template(template).render(values).encode()
