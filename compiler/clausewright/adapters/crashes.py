"""An exception from a user's code, in one line."""

import os
import re
from traceback import format_exception_only, walk_tb


def describe_crash(error: BaseException, root: str) -> str:
    """The exception, and the last line of the project's own code that it passed through."""
    inside = os.path.join(root, "")
    ours = os.path.dirname(os.path.dirname(__file__))
    places = [
        f" (at {path.removeprefix(inside).replace(os.sep, '/')}:{line})"
        for frame, line in walk_tb(error.__traceback__)
        if (path := frame.f_code.co_filename).startswith(inside)
        and not path.startswith(ours)
        and "site-packages" not in path
    ]
    # The module of an exception that a spec defines has a name that its author never wrote.
    said = re.sub(r"\bspec_\w+_[0-9a-f]{8}\.", "", "".join(format_exception_only(error)).strip())
    return said.replace(inside, "") + "".join(places[-1:])
