"""What a tool call or a planner's turn is handed: whether to stop, and where to report the models that it uses."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from agent_app.core.errors import Cancelled
from agent_app.core.text import Language

CONVERTING = "(converting it for this CPU, once)"


@dataclass
class CallContext:
    stopped: threading.Event = field(default_factory=threading.Event)
    on_load: Callable[[str, float | None], None] = lambda name, progress: None
    on_progress: Callable[[int, int], None] = lambda done, total: None
    models: list[str] = field(default_factory=list)
    loads: list[str] = field(default_factory=list)
    """The models that are loading now."""
    language: Language = "en"
    """The question's, for words that a tool draws."""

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
