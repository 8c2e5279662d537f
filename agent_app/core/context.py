"""How code deep inside a run learns that it should stop, and reports the models that it uses."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from agent_app.core.errors import Cancelled

CONVERTING = "(converting it for this CPU, once)"


@dataclass
class Activity:
    """One tool call or planner turn."""

    stopped: threading.Event = field(default_factory=threading.Event)
    on_load: Callable[[str, float | None], None] = lambda name, progress: None
    models: list[str] = field(default_factory=list)
    loads: list[str] = field(default_factory=list)
    """The models that are loading now."""

    def check(self) -> None:
        if self.stopped.is_set():
            raise Cancelled("The run was cancelled.")

    def used(self, model: str) -> None:
        if model not in self.models:
            self.models.append(model)

    @contextmanager
    def loading(self, model: str) -> Iterator[None]:
        """Deadlines stand still in this block, as a download can take any time."""
        self.on_load(model, None)
        self.loads.append(model)
        try:
            yield
        finally:
            self.loads.remove(model)

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Activity | None] = ContextVar("activity", default=None)


def current_activity() -> Activity:
    return _current.get() or Activity()
