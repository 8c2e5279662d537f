"""Questions that are being answered. Each runs on a thread of its own, so a reload or a lost connection spares it."""

import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent_app.agent import Agent
from agent_app.core.approvals import Approvals
from agent_app.core.errors import AgentAppError, one_line
from agent_app.core.events import Event
from agent_app.core.results import Step
from agent_app.media.picture import Picture

MAX_RUNNING = 256
_SHOWN_EVENTS = ("model_loading", "progress", "approval_needed", "step_started", "step_finished")
log = logging.getLogger(__name__)


@dataclass
class RunningTurn:
    question: str
    pictures: Sequence[Picture]
    turns_before: int
    started: float = field(default_factory=time.time)
    approvals: Approvals = field(default_factory=Approvals)
    cancelled: threading.Event = field(default_factory=threading.Event)
    steps: list[Step] = field(default_factory=list)
    is_in_step: bool = False
    """Whether the last of the steps has yet to finish."""
    latest: Event | None = None
    failure: str = ""
    """Why the turn could not be saved."""
    version: int = 1
    """Rises with each change, and is 0 once the turn is saved."""

    def note(self, event: Event) -> None:
        if event.type == "step_started":
            self.steps.append(Step(**event.model_dump(exclude={"type"})))
            self.is_in_step = True
        elif event.type == "step_finished":
            self.steps[len(self.steps) - self.is_in_step :] = [event.step]
            self.is_in_step = False
        if event.type in _SHOWN_EVENTS:
            self.latest = event
            self.version += 1


class RunningTurns:
    def __init__(self) -> None:
        self._turns: dict[tuple[str, str], RunningTurn] = {}
        self._lock = threading.Lock()

    def get(self, owner: str, name: str) -> RunningTurn | None:
        return self._turns.get((owner, name))

    def of(self, owner: str) -> dict[str, RunningTurn]:
        return {name: turn for (each, name), turn in list(self._turns.items()) if each == owner}

    def obstacle(self, owner: str, name: str) -> str | None:
        """The name of the text that says why no question can be asked now."""
        if (turn := self.get(owner, name)) and not turn.failure:
            return "busy"
        return "crowded" if sum(not each.failure for each in list(self._turns.values())) >= MAX_RUNNING else None

    def start(self, agent: Agent, owner: str, name: str, question: str, pictures: Sequence[Picture]) -> None:
        turn = RunningTurn(question, pictures, len(agent.conversation(name, owner=owner).turns()))
        conversation = agent.approved_by(turn.approvals).conversation(name, owner=owner)

        def run() -> None:
            try:
                for event in conversation.stream(
                    question, list(pictures), attach_paths=False, cancelled=turn.cancelled
                ):
                    turn.note(event)
            except Exception as error:
                log.log(logging.INFO if isinstance(error, AgentAppError) else logging.ERROR, "No turn", exc_info=True)
                turn.failure, turn.pictures, turn.version = one_line(error), (), turn.version + 1
            else:
                self._drop(owner, name, turn)

        self._turns[owner, name] = turn
        threading.Thread(target=run, name="agent-app-turn", daemon=True).start()

    def abandon(self, owner: str, name: str) -> None:
        if turn := self.get(owner, name):
            turn.cancelled.set()
            self._drop(owner, name, turn)

    def _drop(self, owner: str, name: str, turn: RunningTurn) -> None:
        with self._lock:
            if self.get(owner, name) is turn:
                del self._turns[owner, name]
        turn.version = 0
