"""A program as the agent: a request on its standard input, a reply on its standard output."""

import atexit
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from clausewright.adapters.agents.protocol import ProtocolAgent, excerpt
from clausewright.adapters.tools.routing import HARNESS_VARIABLE
from clausewright.model.agent import AgentError
from clausewright.model.suite import RemoteAgent


class CommandAgent(ProtocolAgent):
    def __init__(self, config: RemoteAgent, root: str, folder: str) -> None:
        super().__init__(config.max_steps)
        self._command = config.command
        self._folder = _working_folder(config.command, root, folder)
        self._running: set[subprocess.Popen[bytes]] = set()
        atexit.register(self.close)

    def exchange(self, body: bytes, deadline: float) -> bytes:
        process = self._start()
        self._running.add(process)
        try:
            output, errors = process.communicate(body, timeout=max(deadline - time.monotonic(), 0))
        finally:
            _stop(process)
            self._running.discard(process)
        if process.returncode:
            raise AgentError(
                f"the agent's command exited with status {process.returncode}: {excerpt(errors)}"
            )
        return output

    def close(self) -> None:
        for process in list(self._running):
            _stop(process)

    def _start(self) -> subprocess.Popen[bytes]:
        environment = os.environ | {HARNESS_VARIABLE: str(os.getpid())}
        environment.pop("PYTEST_CURRENT_TEST", None)  # it names the clause and the kind
        try:
            return subprocess.Popen(
                self._command,
                cwd=self._folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise AgentError(
                f"cannot run the agent's command `{self._command[0]}`: {error.strerror}"
            ) from None


def _working_folder(command: tuple[str, ...], root: str, folder: str) -> str:
    """The spec's folder if the command names a file or a module there, and otherwise the project root."""
    named = (os.path.join(folder, word) for word in command if not os.path.isabs(word))
    return folder if any(os.path.isfile(path) or os.path.isfile(f"{path}.py") for path in named) else root


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Ends a command that is still running, with everything that it started."""
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
