"""Run a function over many items on threads, in a way that Ctrl-C can always interrupt.

`concurrent.futures` takes Python-level locks in the waiting thread. A KeyboardInterrupt can leave one held, and the
pool then never shuts down. `SimpleQueue` has no such lock.
"""

import itertools
import threading
from collections.abc import Callable, Generator, Iterable
from queue import SimpleQueue

_SECONDS_TO_STOP = 5


def overlapped[Item, Outcome](
    work: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, stop: Callable[[], None] = lambda: None
) -> Generator[tuple[Item, Outcome], None, None]:
    """Each item with its outcome, as they finish. `stop` is called at the end, to cut short the work in progress."""
    waiting = iter(items)
    to_do: SimpleQueue[Item | None] = SimpleQueue()
    done: SimpleQueue[tuple[Item, Outcome] | BaseException] = SimpleQueue()

    def serve() -> None:
        while (item := to_do.get()) is not None:
            try:
                done.put((item, work(item)))
            except BaseException as error:
                done.put(error)

    first = list(itertools.islice(waiting, jobs))
    threads = [threading.Thread(target=serve, name="agent-app-batch", daemon=True) for _ in first]
    try:
        for thread, item in zip(threads, first, strict=True):
            thread.start()
            to_do.put(item)
        running = len(first)
        while running:
            finished = done.get()
            if isinstance(finished, BaseException):
                raise finished
            yield finished
            following = next(waiting, None)
            running -= following is None
            to_do.put(following)
    finally:
        stop()
        for _ in threads:
            to_do.put(None)
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(_SECONDS_TO_STOP)
