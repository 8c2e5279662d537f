"""What a planner is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from agent_app.core.results import Basis, Status, Step, Tokens, Value
from agent_app.media.handles import Album
from agent_app.planners.prompting.history import PastTurn
from agent_app.planners.prompting.messages import Message
from agent_app.planners.prompting.parsing import Decision
from agent_app.planners.prompting.templates import Templates
from agent_app.tools.base import Observation
from agent_app.tools.toolbox import Toolbox


@dataclass(frozen=True)
class Outcome:
    """A step with its structured result. `observation` is None when the step failed."""

    step: Step
    observation: Observation | None = None
    images: tuple[str, ...] = ()
    is_fault: bool = False
    """Whether something is broken, as against a tool that declined."""


@dataclass
class Task:
    """One question, and all that has been found out for it."""

    question: str
    templates: Templates
    tools: Toolbox
    album: Album
    attached: list[str]
    history: Sequence[PastTurn] = ()
    spelt_out: str | None = None
    """A follow-up such as "And cats?" as a whole question."""
    outcomes: list[Outcome] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    """For a planner to keep work between turns."""


@dataclass(frozen=True)
class Turn:
    task: Task
    messages: Callable[[bool], list[Message]]
    """The chat so far, for native tool calls or for text. It is built only if asked for."""
    tools: Callable[[], Toolbox]
    """Those that an LLM is shown. Any other tool of the task can be called all the same."""
    must_finish: bool


@dataclass(frozen=True)
class Verdict:
    """What a final answer amounts to."""

    status: Status
    value: Value = None
    basis: Basis = "model"


@dataclass(frozen=True)
class Reply:
    text: str
    decision: Decision
    tokens: Tokens | None = None
    is_cut: bool = False
    verdict: Verdict | None = None
    """Given by a planner that knows how its answer follows from the observations."""


class Planner(Protocol):
    name: str
    uses_endpoint: bool

    @property
    def model(self) -> str: ...

    def reply(self, turn: Turn) -> Reply: ...
