"""One thread for each model. It keeps callers from entering the model at once, and batches those that wait."""

import atexit
import contextlib
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

import torch

from agent_app.core.context import CallContext
from agent_app.models.pytorch.residency import make_room

IDLE_THREAD_SECONDS = 300


@dataclass
class _Job[Request, Reply]:
    request: Request
    context: CallContext
    future: Future[Reply] = field(default_factory=Future)


class Worker[Request, Reply]:
    """Calls `run` with up to `batch_size` requests. It never waits for a batch to fill."""

    def __init__(self, run: Callable[[list[Request]], Sequence[Reply]], batch_size: int = 1) -> None:
        self.batch_size = batch_size
        self._run = run
        self._queue: queue.SimpleQueue[_Job[Request, Reply]] = queue.SimpleQueue()
        self._running: list[_Job[Request, Reply]] = []
        self._busy = threading.Lock()
        self._starting, self._is_serving = threading.Lock(), False
        # A thread that is inside native code when Python exits aborts the process.
        atexit.register(self._busy.acquire, timeout=10)

    @classmethod
    def one_by_one(cls, run: Callable[[Request], Reply]) -> "Worker[Request, Reply]":
        return cls(lambda requests: [run(request) for request in requests])

    def __call__(self, context: CallContext, request: Request) -> Reply:
        job: _Job[Request, Reply] = _Job(request, context)
        with self._starting:
            self._queue.put(job)
            if not self._is_serving:
                self._is_serving = True
                threading.Thread(target=self._serve, name="agent-app-model", daemon=True).start()
        reply = job.future.result()
        job.context.check()
        return reply

    def is_abandoned(self) -> bool:
        """Whether nobody wants the batch in progress any more."""
        return all(job.context.stopped.is_set() for job in self._running)

    def _serve(self) -> None:
        while job := self._next():
            self._running = [job]
            del job
            with contextlib.suppress(queue.Empty):
                while len(self._running) < self.batch_size:
                    self._running.append(self._queue.get_nowait())
            with self._busy:
                self._answer(self._running)
            self._running = []

    def _next(self) -> _Job[Request, Reply] | None:
        """An idle thread ends, or it would keep a model that was unloaded in memory."""
        with contextlib.suppress(queue.Empty):
            return self._queue.get(timeout=IDLE_THREAD_SECONDS)
        with self._starting:
            self._is_serving = not self._queue.empty()
            return self._queue.get() if self._is_serving else None

    def _answer(self, jobs: list[_Job[Request, Reply]]) -> None:
        started = time.monotonic()
        try:
            if self.is_abandoned():
                jobs[0].context.check()
            with torch.inference_mode():
                replies = self._run([job.request for job in jobs])
        except Exception as error:
            is_full = isinstance(error, torch.OutOfMemoryError)
            if len(jobs) == 1 and not (is_full and make_room(idle_since=started)):
                jobs[0].future.set_exception(error)
                return
            if is_full:
                self.batch_size = max(1, min(self.batch_size, len(jobs) // 2))
        else:
            for job, reply in zip(jobs, replies, strict=True):
                job.future.set_result(reply)
            return
        # Halves need less memory, and keep one bad request from failing its neighbours.
        for half in filter(None, (jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :])):
            self._answer(half)
