"""Run a function over many items on threads, in a way that Ctrl-C can always interrupt.

`concurrent.futures` takes Python-level locks in the waiting thread. A KeyboardInterrupt can leave one held, and the
pool then never shuts down. `SimpleQueue` has no such lock.
"""

import itertools
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from queue import SimpleQueue

_SECONDS_TO_STOP, _SECONDS_TO_GATHER, _MOST_AHEAD = 5, 0.02, 256


def overlapped[Item, Outcome](
    work: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, stop: Callable[[], None] = lambda: None
) -> Generator[tuple[Item, Outcome], None, None]:
    """Each item with its outcome, as they finish. `stop` is called at the end, to cut short the work in progress."""
    with closing(overlapped_in_groups(work, items, jobs, stop)) as groups:
        for group in groups:
            yield from group


def overlapped_in_groups[Item, Outcome](
    work: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, stop: Callable[[], None] = lambda: None
) -> Generator[list[tuple[Item, Outcome]], None, None]:
    """All that finish at about one time come together, so that they can be saved together.

    Slow work is handed out an item at a time, so that little is lost when the caller stops. The faster items finish,
    the more are handed out ahead.
    """
    waiting, ended = iter(items), threading.Event()
    to_do: SimpleQueue[Item | None] = SimpleQueue()
    done: SimpleQueue[tuple[Item, Outcome] | BaseException] = SimpleQueue()

    def serve() -> None:
        while (item := to_do.get()) is not None and not ended.is_set():
            try:
                done.put((item, work(item)))
            except BaseException as error:
                done.put(error)

    def hand_out(count: int) -> int:
        taken = list(itertools.islice(waiting, max(0, count)))
        for item in taken:
            to_do.put(item)
        return len(taken)

    running = hand_out(jobs)
    threads = [threading.Thread(target=serve, name="agent-app-batch", daemon=True) for _ in range(running)]
    try:
        for thread in threads:
            thread.start()
        while running:
            finished = [done.get()]
            if running > 1:
                time.sleep(_SECONDS_TO_GATHER)
            finished += [done.get() for _ in range(done.qsize())]
            if group := [each for each in finished if not isinstance(each, BaseException)]:
                yield group
            if errors := [each for each in finished if isinstance(each, BaseException)]:
                raise errors[0]
            running -= len(finished)
            running += hand_out(jobs + min(4 * (len(finished) - 1), _MOST_AHEAD) - running)
    finally:
        ended.set()
        stop()
        for _ in threads:
            to_do.put(None)
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(_SECONDS_TO_STOP)
