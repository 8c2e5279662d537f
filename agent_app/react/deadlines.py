"""Run a tool or a planner on a thread of its own, so that a hang or a cancellation cannot hold the run."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

from agent_app.core.context import CallContext
from agent_app.core.errors import Cancelled, DeadlinePassed

_TICK = 0.05


def supervised[T](work: Callable[[], T], context: CallContext, cancelled: threading.Event, seconds: float | None) -> T:
    future: Future[T] = Future()

    def target() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except SystemExit as error:
            future.set_exception(RuntimeError(f"it called exit({error.code})"))

    if not cancelled.is_set():
        # A daemon, because Python cannot end a thread, and a hung one must not keep the process alive.
        threading.Thread(target=target, name="agent-app-step", daemon=True).start()
    waited = 0.0
    while not wait([future], _TICK).done:
        waited += 0 if context.loads else _TICK
        if cancelled.is_set() or (seconds is not None and waited >= seconds):
            context.stopped.set()
            raise Cancelled("The run was cancelled.") if cancelled.is_set() else DeadlinePassed
    return future.result()


def inline[T](work: Callable[[], T], context: CallContext, cancelled: threading.Event, seconds: float | None) -> T:
    """The same on this thread, for our own code, which checks its context as it goes."""
    context.stopped, context.deadline = cancelled, time.monotonic() + (math.inf if seconds is None else seconds)
    context.check()
    return work()
