"""What happens during a run. The stream and the trace both consist of these."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from agent_app.core.results import Result, Step, Tokens


class ImageInfo(BaseModel):
    handle: str
    name: str
    width: int
    height: int
    digest: str


class RunStarted(BaseModel):
    type: Literal["run_started"] = "run_started"
    run_id: str
    time: datetime
    question: str
    images: list[ImageInfo]
    planner: str
    model: str


class QuestionRead(BaseModel):
    """How the question was read. If it was not understood, this is the nearest reading."""

    type: Literal["question_read"] = "question_read"
    reading: str
    program: str
    confidence: float
    is_understood: bool


class ModelLoading(BaseModel):
    """A model is being fetched or read from disk, which happens once in a process."""

    type: Literal["model_loading"] = "model_loading"
    model: str
    progress: float | None = None
    """The share that is downloaded, in the events that follow the first."""


class Progress(BaseModel):
    """Files of a folder that the index lacked. It is not written to the trace."""

    type: Literal["progress"] = "progress"
    done: int
    total: int


class PlannerReplied(BaseModel):
    type: Literal["planner_replied"] = "planner_replied"
    reply: str
    tokens: Tokens | None = None
    models: list[str] = []
    seconds: float


class HandedOver(BaseModel):
    """A planner gave no sure answer, for this reason, and the one named here takes the question."""

    type: Literal["handed_over"] = "handed_over"
    planner: str
    model: str
    reason: str


class GuardChecked(BaseModel):
    type: Literal["guard_checked"] = "guard_checked"
    guard: str
    subject: Literal["question", "answer"]
    reason: str | None
    """None if it let the text pass."""


class ApprovalNeeded(BaseModel):
    type: Literal["approval_needed"] = "approval_needed"
    request: str
    action: str
    action_input: dict[str, Any]


class StepStarted(BaseModel):
    type: Literal["step_started"] = "step_started"
    thought: str
    action: str
    action_input: Any


class StepFinished(BaseModel):
    """`full_observation` is set when the planner was shown only the start of it."""

    type: Literal["step_finished"] = "step_finished"
    step: Step
    models: list[str] = []
    full_observation: str | None = None
    by_file: dict[str, str] = {}
    """For a question about a folder: each file's own calls and what they gave."""


class RunFinished(BaseModel):
    type: Literal["run_finished"] = "run_finished"
    result: Result


Event = Annotated[
    RunStarted
    | QuestionRead
    | ModelLoading
    | Progress
    | PlannerReplied
    | HandedOver
    | GuardChecked
    | ApprovalNeeded
    | StepStarted
    | StepFinished
    | RunFinished,
    Field(discriminator="type"),
]
