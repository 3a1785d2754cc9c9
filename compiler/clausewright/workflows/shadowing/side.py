"""One version's agent, in a process of its own, since two versions have modules of the same names."""

import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import Any

from clausewright.checks import Calls
from clausewright.history.windows import FROM_LOG, WRITTEN
from clausewright.model.agent import AgentError
from clausewright.model.diagnostics import RefusalError
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Transcript
from clausewright.plan import Plan
from clausewright.run.runner import Runner
from clausewright.workflows.gating.live import Checkout
from clausewright.workflows.shadowing.watching import FilesUsed, stop_before

_WRAP = "Wrap each tool in `clausewright.tool`, or call it with `request.call`"


class Side:
    """Unless it is `sealed`, its read-only tools may run as they do in its suite. An action never may."""

    def __init__(self, name: str, checkout: Checkout, working_tree: str, sealed: bool = True) -> None:
        self._name = name
        spawner = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawner.Pipe()
        arguments = (theirs, checkout.project.root, checkout.plan, working_tree, sealed)
        self._process = spawner.Process(target=_serve, args=arguments)
        self._process.start()
        theirs.close()
        self.concurrency: int = self._receive()

    def ask(self, scenarios: list[Scenario]) -> None:
        with suppress(BrokenPipeError):  # `answers` reports it
            self._pipe.send(scenarios)

    def answers(self) -> tuple[list[Transcript], dict[str, str | None]]:
        """With them, a digest of each file of the working tree that the agent has newly used."""
        transcripts, files = self._receive()
        if own := sorted({call.tool for each in transcripts for call in each.calls if call.reported}):
            raise self.refusal(f"it runs `{'`, `'.join(own)}` by itself. {_WRAP}")
        shared = [path for path, digest in files.items() if path.endswith(".py") and digest != WRITTEN]
        if self._name == "live" and shared:
            raise self.refusal(f"it imports the candidate's {min(shared)}. Keep that off the import path")
        return transcripts, files

    def refusal(self, why: str) -> RefusalError:
        other_way = f"\nWith `--live {FROM_LOG}`, the live agent is not run." if self._name == "live" else ""
        return RefusalError(f"The {self._name} agent cannot be shadowed: {why.rstrip('.')}.{other_way}")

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
            raise self.refusal(message)
        return message


def rehearse(name: str, checkout: Checkout, working_tree: str) -> None:
    """Before it sees a real request, an agent must show on its cases that it acts through the harness."""
    unproven = actions_of(checkout.plan)
    if not unproven:
        return
    # Those that call for no action go first: they may show that it keeps its own tools.
    cases = sorted(checkout.plan.cases, key=lambda case: any(isinstance(c, Calls) for c in case.checks))
    scenarios = [case.scenario for case in cases if case.scenario]
    with closing(Side(name, checkout, working_tree, sealed=False)) as side:
        while unproven and scenarios:
            side.ask(scenarios[: side.concurrency])
            del scenarios[: side.concurrency]
            unproven -= {call.tool for each in side.answers()[0] for call in each.calls if call.turn}
        if unproven:
            raise side.refusal(
                f"in its cases it never called `{min(unproven)}` through the harness, so nothing shows "
                f"that the harness can stop it. {_WRAP}, and have a case in YAML that calls for it"
            )


def actions_of(plan: Plan) -> set[str]:
    """An escalation is one too: it reaches a person."""
    return {*plan.actions, *([plan.suite.escalation.tool] if plan.suite.escalation else [])}


def _serve(pipe: Connection, root: str, plan: Plan, working_tree: str, sealed: bool) -> None:
    def stop(why: str) -> None:
        pipe.send(f"{why}. {_WRAP}. If that function is not the tool, rename it")
        os._exit(1)  # the agent could catch an exception

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it, and then ends this process
    os.dup2(2, 1)  # what a candidate prints is no part of the report
    os.chdir(root)
    files = FilesUsed(working_tree)
    stop_before(actions_of(plan), root, stop)
    try:
        runner = Runner(root, plan, cache=False, sealed=sealed)
    except AgentError as error:
        pipe.send(str(error))
        return
    with closing(runner), suppress(EOFError, ConnectionError), ThreadPoolExecutor(runner.concurrency) as pool:
        pipe.send(runner.concurrency)
        while True:
            pipe.send((list(pool.map(runner.converse, pipe.recv())), files.news()))
