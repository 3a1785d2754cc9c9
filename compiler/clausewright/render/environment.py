"""The one Jinja environment."""

import sys
from contextlib import suppress
from functools import cache

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined, select_autoescape
from jinja2.bccache import Bucket

from clausewright.render.markup import FILTERS, GOOD_STATES
from clausewright.workspace.bytecode import bytecode_folder
from clausewright.workspace.digests import digest


class _BesidePythonBytecode(FileSystemBytecodeCache):
    def __init__(self) -> None:
        # Jinja notices a changed template, but not a change to itself or to the options below.
        with open(__file__, "rb") as file:
            options = digest(file.read())[:8]
        pattern = f"%s.{sys.implementation.cache_tag}.jinja-{jinja2.__version__}.{options}.cache"
        super().__init__(bytecode_folder("clausewright.templates"), pattern)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # installed read-only
            super().dump_bytecode(bucket)


class _AttributesOnly(Environment):
    # Jinja's own lookup also tries `value[name]`, and so takes a fifth of the time of a large matrix.
    getattr = staticmethod(getattr)  # type: ignore[assignment]


@cache
def environment() -> Environment:
    made = _AttributesOnly(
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
