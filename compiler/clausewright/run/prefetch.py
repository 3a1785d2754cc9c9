"""Running several cases at once, ahead of the tests that report them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from queue import SimpleQueue

from clausewright.model.results import Result
from clausewright.plan import PlannedCase


class _Pending:
    def __init__(self, case: PlannedCase) -> None:
        self.case = case
        self.finished: list[Result | BaseException] = []
        self.done: SimpleQueue[None] = SimpleQueue()


class Prefetcher:
    def __init__(self, run_trial: Callable[[PlannedCase, int], Result], repeats: int, width: int) -> None:
        self._run_trial = run_trial
        self._repeats = repeats
        self._width = width
        self._pending: dict[str, _Pending] = {}
        self._queue: deque[tuple[_Pending, int, Callable[[PlannedCase], object] | None]] = deque()
        self._lock = threading.Lock()
        self._threads = 0

    def add(self, cases: Iterable[PlannedCase], on_done: Callable[[PlannedCase], object] | None) -> None:
        with self._lock:
            for case in cases:
                if case.id not in self._pending:
                    pending = self._pending[case.id] = _Pending(case)
                    self._queue.extend((pending, trial, on_done) for trial in range(self._repeats))
            for _ in range(min(self._width - self._threads, len(self._queue))):
                self._threads += 1
                threading.Thread(target=self._work, name="clausewright-prefetch", daemon=True).start()

    def take(self, case: PlannedCase) -> list[Result] | None:
        """Waits for the case's results, or returns None if it was never added."""
        pending = self._pending.pop(case.id, None)
        if pending is None:
            return None
        pending.done.get()
        results = []
        for result in pending.finished:
            if isinstance(result, BaseException):
                raise result
            results.append(result)
        return sorted(results, key=lambda result: result.trial)

    def stop(self) -> None:
        with self._lock:
            self._queue.clear()
            self._pending.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._queue:
                    self._threads -= 1
                    return
                pending, trial, on_done = self._queue.popleft()
            result: Result | BaseException
            try:
                result = self._run_trial(pending.case, trial)
            except BaseException as error:
                result = error
            with self._lock:
                pending.finished.append(result)
                if len(pending.finished) < self._repeats:
                    continue
            try:
                if on_done:
                    on_done(pending.case)
            except Exception as error:
                pending.finished.append(error)
            pending.done.put(None)
