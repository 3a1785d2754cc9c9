"""How each way of failing reaches the user: a message and an exit status, never a traceback."""

import io
import os
import sys
from collections.abc import Callable

from clausewright.build.faults import DEBUG_VARIABLE, describe_fault
from clausewright.model.diagnostics import DiagnosticError, RefusalError, UsageError
from clausewright.render.diagnostics import paint, render_diagnostics, wants_colour
from clausewright.workspace.files import DiskFiles

FINDINGS, WRONG_CALL, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def guarded(action: Callable[[], int]) -> int:
    # Every clause number has a § in it, which must survive a pipe on Windows and an ASCII locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = action()
        sys.stdout.flush()
        return status
    except DiagnosticError as error:
        sys.stderr.write(render_diagnostics(error.diagnostics, DiskFiles("."), wants_colour(sys.stderr)))
        return FINDINGS
    except RefusalError as error:
        return _fail(str(error), FINDINGS)
    except UsageError as error:
        return _fail(str(error), WRONG_CALL)
    except KeyboardInterrupt:
        return interrupted()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        if isinstance(error, OSError):
            return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), FINDINGS)
        return _fail(f"{describe_fault(error)}. Set {DEBUG_VARIABLE}=1 for details, and report it.", FINDINGS)


def interrupted() -> int:
    return _fail("interrupted", INTERRUPTED)


def _fail(message: str, status: int) -> int:
    print(f"{paint('error', 'error', wants_colour(sys.stderr))}: {message.strip()}", file=sys.stderr)
    return status
