"""`.clausewright/`, which holds what is kept between runs and never committed."""

import os

from clausewright.workspace.writing import write_atomically

STATE_FOLDER = ".clausewright"


def state_folder(root: str | os.PathLike[str], *parts: str) -> str:
    """Makes a folder in the state folder, which git is told to ignore, and returns its path."""
    ignore = os.path.join(root, STATE_FOLDER, ".gitignore")
    if not os.path.exists(ignore):
        write_atomically(ignore, b"*\n")
    folder = os.path.join(root, STATE_FOLDER, *parts)
    os.makedirs(folder, exist_ok=True)
    return folder
