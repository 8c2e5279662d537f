"""What the three seams of one run share."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path

from agent_app.core.approvals import Approvals, Approve
from agent_app.core.context import CallContext
from agent_app.core.events import Event, ModelLoading, Progress
from agent_app.core.results import Observation, Status, Tokens
from agent_app.core.text import Locale, locale_of
from agent_app.planners.base import Outcome, Reply, Task
from agent_app.react.loops import LoopDetector


@dataclass
class RunState:
    task: Task
    pictures_folder: Path
    emit: Callable[[Event], None]
    cancelled: threading.Event
    approve: Approve | Approvals | None
    side_effects: set[Hashable] = field(default_factory=set)
    """The calls with side effects that were put up for approval."""
    loops: LoopDetector = field(default_factory=LoopDetector)
    outcomes: list[Outcome] = field(default_factory=list)
    regions: dict[str, Observation] = field(default_factory=dict)
    saved_pictures: dict[str, Path] = field(default_factory=dict)
    forced_by: Status | None = None
    """Why the planner was told to finish."""
    last_reply: Reply | None = None
    tokens: Tokens = field(default_factory=Tokens)

    def new_context(self) -> CallContext:
        return reporting_context(self.emit, locale_of(self.task.question))


def reporting_context(emit: Callable[[Event], None], locale: Locale = "en") -> CallContext:
    return CallContext(
        locale=locale,
        on_load=lambda model, progress: emit(ModelLoading(model=model, progress=progress)),
        on_progress=lambda done, total: emit(Progress(done=done, total=total)),
    )
