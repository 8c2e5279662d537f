"""What a planner is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from agent_app.core.context import CallContext
from agent_app.core.results import Basis, FieldResult, Observation, Status, Step, Tokens, Value
from agent_app.language.reader.reading import Reading
from agent_app.media.handles import Album
from agent_app.planners.prompting.history import PastTurn
from agent_app.planners.prompting.parsing import Decision, Message
from agent_app.planners.prompting.templates import Templates
from agent_app.tools.toolbox import Toolbox

_UNREAD = Reading((), 1.0)


@dataclass(frozen=True)
class Outcome:
    """A step with its structured result. `observation` is None when the step failed."""

    step: Step
    observation: Observation | None = None
    images: tuple[str, ...] = ()
    failure: Literal["refused", "nothing_found", "fault"] | None = None
    """A fault is something broken, as against a tool that declined."""
    error_for_llm: str | None = None
    """With advice that an LLM can follow, in the place of that for a person."""


@dataclass(frozen=True)
class Task:
    """One question, and what it is about."""

    question: str
    templates: Templates
    tools: Toolbox
    album: Album
    attached: Sequence[str]
    history: Sequence[PastTurn] = ()
    reading: Reading = _UNREAD
    """With follow-ups filled in. It is empty until the run has read the question."""
    spelt_out: str | None = None
    """That reading in words, for a follow-up such as "And cats?"."""
    is_in_bulk: bool = False
    """One of a batch's many runs. Its question has been read, its models are loaded, and nobody watches its trace."""


@dataclass(frozen=True)
class Turn:
    task: Task
    context: CallContext
    outcomes: Sequence[Outcome]
    """Those of all calls so far."""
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
    range: Sequence[float] | None = None
    fields: Mapping[str, FieldResult] = field(default_factory=dict)
    files: Sequence[str] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    decision: Decision
    tokens: Tokens | None = None
    is_cut: bool = False
    verdict: Verdict | None = None
    """Given by a planner that knows how its answer follows from the observations."""


# Decides each turn of one run.
Policy = Callable[[Turn], Reply]


class Planner(Protocol):
    name: str
    uses_endpoint: bool
    is_llm: bool
    """Its replies take time and may never end, and its answers are checked against the observations."""
    context_tokens: int
    """What an LLM's prompt is fitted into."""

    @property
    def model(self) -> str: ...

    def begin(self, task: Task) -> Policy: ...
