"""What a tool call or a planner's turn is handed: whether to stop, and where to report the models that it uses."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from agent_app.core.errors import Cancelled, DeadlinePassed
from agent_app.core.text import Locale

CONVERTING = "(converting it for this CPU, once)"


@dataclass
class CallContext:
    stopped: threading.Event = field(default_factory=threading.Event)
    on_load: Callable[[str, float | None], None] = lambda name, progress: None
    on_progress: Callable[[int, int], None] = lambda done, total: None
    models: list[str] = field(default_factory=list)
    loads: list[str] = field(default_factory=list)
    """The models that are loading now."""
    locale: Locale = "en"
    """The question's, for words that a tool draws."""

    deadline: float = math.inf
    """By the monotonic clock, for a call that has no other thread to watch it."""

    @property
    def is_over(self) -> bool:
        return self.stopped.is_set() or (time.monotonic() > self.deadline and not self.loads)

    def check(self) -> None:
        if self.is_over:
            raise Cancelled("The run was cancelled.") if self.stopped.is_set() else DeadlinePassed

    def used(self, model: str) -> None:
        if model not in self.models:
            self.models.append(model)

    @contextmanager
    def loading(self, model: str) -> Iterator[None]:
        """Deadlines stand still in this block, as a download can take any time."""
        self.on_load(model, None)
        self.loads.append(model)
        left = self.deadline - time.monotonic()
        try:
            yield
        finally:
            self.deadline = time.monotonic() + left
            self.loads.remove(model)
