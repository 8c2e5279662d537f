"""The result for one picture of a batch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from agent_app.core.results import Box, Result, Status

FORMAT_VERSION = 1
# The name of the one question of a batch that has no named ones.
ONLY = ""
_WORST_FIRST: tuple[Status, ...] = ("cancelled", "error", "loop", "max_turn", "unsure", "answered")


class Row(Result):
    """With named questions, `columns` holds the result of each, and the other fields sum them up."""

    file: str
    size: tuple[int, int] | None = None
    """Width and height of the upright picture; None if it could not be read."""
    digest: str | None = None
    same_as: str | None = None
    """An identical file, whose run this row shares."""
    columns: dict[str, Result] = Field(default_factory=dict)
    version: int = FORMAT_VERSION

    @property
    def is_fault(self) -> bool:
        """Whether a planner or a model failed, as against the file."""
        return (
            self.status == "error"
            and self.size is not None
            and not any(each.blocked for each in self.results().values())
        )

    def results(self) -> dict[str, Result]:
        return self.columns or {ONLY: self}

    def picture_to_show(self, original: Path) -> tuple[Path, list[Box]]:
        """The last picture that a tool made, else the original with its boxes."""
        return (self.images[-1], []) if self.images else (original, self.boxes)


def make_row(file: str, results: Mapping[str, Result], **facts: Any) -> Row:
    if ONLY in results:
        return Row(file=file, **facts, **dict(results[ONLY]))
    each = results.values()
    return Row(
        file=file,
        answer="\n".join(f"{name}: {result.answer}" for name, result in results.items()),
        value={name: result.value for name, result in results.items()},
        status=min((result.status for result in each), key=_WORST_FIRST.index),
        basis="measured" if all(result.basis == "measured" for result in each) else "model",
        boxes=list({repr(box): box for result in each for box in result.boxes}.values()),
        images=[image for result in each for image in result.images],
        seconds=round(sum(result.seconds for result in each), 3),
        columns=dict(results),
        **facts,
    )
