"""Running several cases at once, ahead of the tests that report them."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue

from clausewright.model.results import Result
from clausewright.plan import PlannedCase

Watcher = Callable[[int, int], object]  # takes the number of cases that have finished, and of all cases
_WATCH_SECONDS = 0.2


class Prefetcher:
    """Not a ThreadPoolExecutor, whose threads Python would wait for after Ctrl-C."""

    def __init__(self, run_trial: Callable[[PlannedCase, int], Result], repeats: int, width: int) -> None:
        self.pending: dict[str, list[Future[Result]]] = {}  # by case, until it is taken
        self._run_trial = run_trial
        self._repeats = repeats
        self._width = width
        self._added = 0
        self._stopped = False
        self._queue: SimpleQueue[tuple[Future[Result], Callable[[], Result]] | None] = SimpleQueue()
        for _ in range(width):
            threading.Thread(target=self._work, name="clausewright-prefetch", daemon=True).start()

    def add(self, cases: Iterable[PlannedCase]) -> None:
        for case in cases:
            if case.id not in self.pending:
                self._added += 1
                self.pending[case.id] = [Future() for _ in range(self._repeats)]
                for trial, future in enumerate(self.pending[case.id]):
                    self._queue.put((future, partial(copy_context().run, self._run_trial, case, trial)))

    def take(self, case: PlannedCase, watcher: Watcher | None) -> list[Result]:
        self.add([case])
        while watcher and wait(self.pending[case.id], _WATCH_SECONDS).not_done:
            unfinished = sum(not all(map(Future.done, trials)) for trials in self.pending.values())
            watcher(self._added - unfinished, self._added)
        return [future.result() for future in self.pending.pop(case.id)]

    def stop(self) -> None:
        self._stopped = True
        for _ in range(self._width):
            self._queue.put(None)

    def _work(self) -> None:
        while (job := self._queue.get()) and not self._stopped:
            future, run_trial = job
            try:
                future.set_result(run_trial())
            except BaseException as error:
                future.set_exception(error)
