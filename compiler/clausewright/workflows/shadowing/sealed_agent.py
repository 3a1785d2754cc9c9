"""An agent with no real tool, in a process of its own, since two versions have modules of the same names."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import RefusalError
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.runner import Runner


class SealedAgent:
    def __init__(self, side: str, root: str, plan: Plan) -> None:
        self._side = side
        spawner = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawner.Pipe()
        self._process = spawner.Process(target=_serve, args=(theirs, root, plan))
        self._process.start()
        theirs.close()
        self.concurrency: int
        self.modules: list[str]  # the project's files that the agent has imported
        self.concurrency, self.modules = self._receive()

    def ask(self, scenarios: list[Scenario]) -> None:
        with suppress(BrokenPipeError):  # `answers` reports it
            self._pipe.send(scenarios)

    def answers(self) -> list[Transcript]:
        transcripts: list[Transcript] = self._receive()
        return transcripts

    def close(self) -> None:
        self._pipe.close()
        self._process.join(1)
        self._process.kill()

    def _receive(self) -> Any:
        try:
            message = self._pipe.recv()
        except (EOFError, ConnectionResetError):
            message = "its process ended"
        if isinstance(message, str):
            self.close()
            raise RefusalError(f"The {self._side} agent cannot run: {message}")
        return message


def _serve(pipe: Connection, root: str, plan: Plan) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it, and then ends this process
    os.dup2(2, 1)  # what a candidate prints is no part of the report
    os.chdir(root)
    try:
        runner = Runner(root, plan, cache=False, sealed=True)
    except AgentError as error:
        pipe.send(str(error))
        return
    try:
        with suppress(EOFError, ConnectionError), ThreadPoolExecutor(runner.concurrency) as pool:
            pipe.send((runner.concurrency, _imported_from(root)))
            while True:
                pipe.send(list(pool.map(runner.converse, pipe.recv())))
    finally:
        runner.close()


def _imported_from(root: str) -> list[str]:
    inside = os.path.join(root, "")
    installed = (os.path.join(sys.prefix, ""), os.path.dirname(os.path.dirname(__file__)))
    files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return [
        file.removeprefix(inside).replace(os.sep, "/")
        for file in files
        if isinstance(file, str) and file.startswith(inside) and not file.startswith(installed)
    ]
