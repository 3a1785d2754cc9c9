"""Where compiled grammars and templates are kept: compiling them takes longer than a small spec does."""

import os
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source


def bytecode_folder(package: str) -> str:
    """The folder of the package's .pyc files, which only someone who can change its code can write to."""
    folder = os.path.dirname(cache_from_source(f"{import_module(package).__path__[0]}/__init__.py"))
    with suppress(OSError):  # installed read-only
        os.makedirs(folder, exist_ok=True)
    return folder
