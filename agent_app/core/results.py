"""What a run returns."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["answered", "unsure", "loop", "max_turn", "error", "cancelled"]
Basis = Literal["measured", "estimated", "model"]
# A mark and a hiding keep the picture's geometry. A view, such as a crop, does not.
# Nothing builds on an extract, such as a mask or a depth map.
Edit = Literal["hide", "mark", "view", "extract"]
Value = bool | int | float | str | list[Any] | dict[str, Any] | None


def weakest(*bases: Basis) -> Basis:
    return max(bases, key=get_args(Basis).index, default="measured")


class Box(BaseModel):
    """A region in pixels of the upright image whose handle is `image`."""

    model_config = ConfigDict(frozen=True)

    label: str
    score: float
    box: list[int]
    image: str | None = None
    is_text: bool = False
    """Whether `label` is text that was read there."""
    is_doubtful: bool = False
    text: str | None = None
    """What a number plate reads."""
    page: int | None = None
    """Counted from 1, in a PDF or a TIFF of several pages."""
    seconds: float | None = None
    """In a video."""

    @property
    def identity(self) -> tuple[object, ...]:
        """A hashable key that equal boxes share."""
        return *self.box, *(each for name, each in vars(self).items() if name != "box")

    @property
    def place(self) -> tuple[int | None, float | None]:
        return self.page, self.seconds

    @property
    def area(self) -> int:
        return max(1, self.box[2] - self.box[0]) * max(1, self.box[3] - self.box[1])

    def shared_length(self, other: "Box", axis: int) -> int:
        """How far two boxes overlap along an axis. It is negative if there is a gap."""
        return min(self.box[axis + 2], other.box[axis + 2]) - max(self.box[axis], other.box[axis])

    def overlap(self, other: "Box") -> int:
        return max(0, self.shared_length(other, 0)) * max(0, self.shared_length(other, 1)) * (self.place == other.place)

    def iou(self, other: "Box") -> float:
        overlap = self.overlap(other)
        return overlap / (self.area + other.area - overlap)

    def shifted(self, across: int, down: int) -> "Box":
        return self.model_copy(
            update={"box": [edge + by for edge, by in zip(self.box, (across, down) * 2, strict=True)]}
        )

    @property
    def category(self) -> str:
        return "text" if self.is_text else self.label


def by_place(boxes: Sequence[Box]) -> dict[tuple[int | None, float | None], list[Box]]:
    """The boxes of each page or frame, from the first to the last."""
    places: dict[tuple[int | None, float | None], list[Box]] = {}
    for box in sorted(boxes, key=lambda box: box.page or box.seconds or 0):
        places.setdefault(box.place, []).append(box)
    return places


class Observation(str):
    """The text that a planner reads, carrying the structured result. AgentLego allows tools no richer type."""

    value: Value
    boxes: list[Box]
    basis: Basis | None
    range: Sequence[float] | None
    doubt: str | None
    """The name of the message that says why this cannot be relied on."""
    details: Mapping[str, Any]

    def __new__(
        cls,
        text: str,
        *,
        basis: Basis | None = None,
        value: Value = None,
        boxes: Sequence[Box] = (),
        range: Sequence[float] | None = None,
        doubt: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> Self:
        self = super().__new__(cls, text)
        self.basis, self.value, self.boxes, self.range, self.doubt = basis, value, list(boxes), range, doubt
        self.details = details or {}
        return self

    def reworded(self, text: str) -> "Observation":
        return Observation(text, **vars(self))


class Step(BaseModel):
    """One tool call or failed attempt. `observation` is set only when a tool ran and returned."""

    thought: str = ""
    action: str | None = None
    action_input: Any = None
    observation: str | None = None
    error: str | None = None
    seconds: float = 0.0
    cached: bool = False
    invalid: bool = False
    """Whether the planner wrote no call that a tool could take."""


class Tokens(BaseModel):
    prompt: int = 0
    completion: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(prompt=self.prompt + other.prompt, completion=self.completion + other.completion)


class FieldResult(BaseModel):
    """One of a bill's fields that were asked for."""

    value: Value = None
    """None if it was not read for sure. For a file of several bills, a list."""
    basis: Basis | None = None
    currency: str | list[str | None] | None = None
    answer: str


class Result(BaseModel):
    """An answer with its evidence."""

    answer: str
    value: Value = None
    status: Status
    basis: Basis = "model"
    range: list[int | float] | None = None
    """Where an estimated count, or a sum made of one, lies."""
    fields: dict[str, FieldResult] = Field(default_factory=dict)
    """For a request of a bill's fields. Those that were read are here even if another is `unsure`."""
    files: list[str] = Field(default_factory=list)
    """Those that an answer about several names. "Of those" means these."""
    boxes: list[Box] = []
    images: list[Path] = []
    steps: list[Step] = []
    tokens: Tokens = Tokens()
    blocked: bool = False
    """Whether a guard stopped the question or the answer. The status is then `error`."""
    withheld: bool = False
    """Whether the original must not be shown: the request hides something, or was not understood and so may."""
    run_id: str | None = None
    trace: Path | None = None
    seconds: float = 0.0

    @property
    def state(self) -> Basis | Status:
        """How far it can be relied on, in one word."""
        return self.basis if self.status == "answered" else self.status

    def groups(self) -> Mapping[str, Sequence[str]]:
        """The files that it names: by class, in numbered sets of duplicates, or all under an empty name."""
        value = self.value if self.files else None
        if isinstance(value, dict) and all(isinstance(each, list) for each in value.values()):
            return value
        if isinstance(value, list) and all(isinstance(each, list) for each in value):
            return {f"duplicates-{number}": each for number, each in enumerate(value, 1)}
        return {"": self.files} if self.files else {}

    def boxes_to_show(self) -> dict[str, list[Box]]:
        """By handle. A picture that a tool made is shown instead, as the original may hold what that one hides."""
        handles = () if self.images or self.withheld else dict.fromkeys(box.image for box in self.boxes if box.image)
        return {handle: [box for box in self.boxes if box.image == handle] for handle in handles}
