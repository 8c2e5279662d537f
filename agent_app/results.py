"""What a run returns."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Status = Literal["answered", "unsure", "loop", "max_turn", "error", "cancelled"]
Basis = Literal["measured", "model"]
Value = bool | int | float | str | list[str] | dict[str, Any] | None


class Box(BaseModel):
    """A region in pixels of the upright image whose handle is `image`."""

    model_config = ConfigDict(frozen=True)

    label: str
    score: float
    box: list[int]
    image: str | None = None
    is_text: bool = False
    """Whether `label` is text that was read there."""

    @property
    def category(self) -> str:
        return "text" if self.is_text else self.label


class Step(BaseModel):
    """One tool call or failed attempt. `observation` is set only when a tool ran and returned."""

    thought: str = ""
    action: str | None = None
    action_input: Any = None
    observation: str | None = None
    error: str | None = None
    seconds: float = 0.0
    cached: bool = False


class Tokens(BaseModel):
    prompt: int = 0
    completion: int = 0


class Result(BaseModel):
    """An answer with its evidence."""

    answer: str
    value: Value = None
    status: Status
    basis: Basis = "model"
    boxes: list[Box] = []
    images: list[Path] = []
    steps: list[Step] = []
    run_id: str | None = None
    trace: Path | None = None
    seconds: float = 0.0
