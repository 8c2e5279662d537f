"""What the three seams of one run share."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path

from agent_app.core.approvals import Approve
from agent_app.core.context import Activity
from agent_app.core.events import Event, ModelLoading
from agent_app.core.results import Status, Tokens
from agent_app.planners.base import Reply, Task
from agent_app.react.loops import LoopDetector


@dataclass
class RunState:
    task: Task
    pictures_folder: Path
    emit: Callable[[Event], None]
    cancelled: threading.Event
    approve: Approve | None
    side_effects: set[Hashable] = field(default_factory=set)
    """The calls with side effects that were put up for approval."""
    loops: LoopDetector = field(default_factory=LoopDetector)
    saved_pictures: list[Path] = field(default_factory=list)
    forced_by: Status | None = None
    """Why the planner was told to finish."""
    last_reply: Reply | None = None
    tokens: Tokens = field(default_factory=Tokens)

    def new_activity(self) -> Activity:
        return Activity(on_load=lambda model, progress: self.emit(ModelLoading(model=model, progress=progress)))
