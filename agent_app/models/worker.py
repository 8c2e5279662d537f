"""The thread that runs a model. It keeps callers from entering the model at once, and batches those that wait."""

import atexit
import contextlib
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from agent_app.core.context import CallContext

IDLE_THREAD_SECONDS = 300
# Memory that another program held may be free again, so a batch that had to shrink doubles after this many full ones.
_BATCHES_TO_GROW = 16
_TICK = 0.1


@dataclass
class _Job[Request, Reply]:
    request: Request
    context: CallContext
    outcome: queue.SimpleQueue[Reply | Exception] = field(default_factory=queue.SimpleQueue)


class Worker[Request, Reply]:
    """Calls `run` with up to `batch_size` requests. It never waits for a batch to fill."""

    def __init__(self, run: Callable[[list[Request]], Sequence[Reply]], batch_size: int = 1) -> None:
        self.batch_size = self._largest = batch_size
        self._run, self._full_batches = run, 0
        self._queue: queue.SimpleQueue[_Job[Request, Reply]] = queue.SimpleQueue()
        self._running: list[_Job[Request, Reply]] = []
        self._busy = threading.Lock()
        self._starting, self._is_serving = threading.Lock(), False
        # A thread that is inside native code when Python exits aborts the process.
        atexit.register(self._busy.acquire, timeout=10)

    @classmethod
    def one_by_one(cls, run: Callable[[Request], Reply]) -> "Worker[Request, Reply]":
        return cls(lambda requests: [run(request) for request in requests])

    @property
    def load(self) -> int:
        """Requests that are running or waiting."""
        return len(self._running) + self._queue.qsize()

    def __call__(self, context: CallContext, request: Request) -> Reply:
        job: _Job[Request, Reply] = _Job(request, context)
        with self._starting:
            self._queue.put(job)
            if not self._is_serving:
                self._is_serving = True
                threading.Thread(target=self._serve, name="agent-app-model", daemon=True).start()
        while True:
            try:
                outcome = job.outcome.get(timeout=_TICK)
            except queue.Empty:
                context.check()
                continue
            if isinstance(outcome, Exception):
                raise outcome
            context.check()
            return outcome

    def is_abandoned(self) -> bool:
        """Whether nobody wants the batch in progress any more."""
        return all(job.context.is_over for job in self._running)

    def _serve(self) -> None:
        while job := self._next():
            self._running = [job]
            del job
            with contextlib.suppress(queue.Empty):
                while len(self._running) < self.batch_size:
                    self._running.append(self._queue.get_nowait())
            self._full_batches += len(self._running) == self.batch_size
            with self._busy:
                try:
                    self._answer(self._running)
                except Exception as error:
                    # Making room can fail too, and the callers must not wait for ever.
                    for each in self._running:
                        each.outcome.put(error)
            if self._full_batches >= _BATCHES_TO_GROW:
                self.batch_size, self._full_batches = max(self.batch_size, min(2 * self.batch_size, self._largest)), 0
            self._running = []

    def _next(self) -> _Job[Request, Reply] | None:
        """An idle thread ends, or it would keep a model that was unloaded in memory."""
        with contextlib.suppress(queue.Empty):
            return self._queue.get(timeout=IDLE_THREAD_SECONDS)
        with self._starting:
            self._is_serving = not self._queue.empty()
            return self._queue.get() if self._is_serving else None

    def _answer(self, jobs: list[_Job[Request, Reply]], is_last_try: bool = False) -> None:
        started = time.monotonic()
        try:
            if self.is_abandoned():
                jobs[0].context.check()
            replies = self._run([job.request for job in jobs])
        except Exception as error:
            is_full = _is_out_of_memory(error)
            # The failed call's frames would keep its tensors.
            traceback.clear_frames(error.__traceback__)
            if len(jobs) == 1:
                if not is_full or is_last_try:
                    return jobs[0].outcome.put(error)
                is_last_try = _make_room(started)
            if is_full:
                self.batch_size, self._full_batches = max(1, min(self.batch_size, len(jobs) // 2)), 0
        else:
            for job, reply in zip(jobs, replies, strict=True):
                job.outcome.put(reply)
            return
        # Halves need less memory, and keep one bad request from failing its neighbours.
        for half in filter(None, (jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :])):
            self._answer(half, is_last_try)


def _is_out_of_memory(error: Exception) -> bool:
    """Converted models never import PyTorch."""
    return isinstance(error, getattr(sys.modules.get("torch"), "OutOfMemoryError", ()))


def _make_room(idle_since: float) -> bool:
    """Whether that was all the room there is."""
    from agent_app.models.pytorch.residency import clear_card, evict_one_idle

    if evict_one_idle(idle_since):
        return False
    clear_card()
    return True
