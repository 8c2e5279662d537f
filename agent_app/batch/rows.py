"""The result for one picture of a batch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from agent_app.core.results import Box, Result, Status, weakest

FORMAT_VERSION = 2
# The name of the one question of a batch that has no named ones.
ONLY = ""
_WORST_FIRST: tuple[Status, ...] = ("cancelled", "error", "loop", "max_turn", "unsure", "answered")


class Row(Result):
    """With named questions, `columns` holds the result of each, and the other fields sum them up."""

    file: str
    size: tuple[int, int] | None = None
    """Width and height of the upright picture; None if it could not be read."""
    pages: int | None = None
    """Set for a PDF, and for a TIFF of several."""
    is_video: bool = False
    is_corrected: bool = False
    """Whether someone changed it in the output."""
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

    def for_copy(self, file: str, same_as: str | None) -> "Row":
        """The row of another file with the same content. Why a file cannot be read is told under its own name."""
        if self.size:
            return self.model_copy(update={"file": file, "same_as": same_as})
        results = {
            name: Result(answer=each.answer.replace(self.file, file, 1), status=each.status)
            for name, each in self.results().items()
        }
        return make_row(file, results, same_as=same_as)

    @property
    def whole_format(self) -> str | None:
        """The ending of a result that is more than one picture."""
        return ".pdf" if self.pages else ".mp4" if self.is_video and self.images else None

    @property
    def lacks_pictures(self) -> bool:
        """Whether a picture that its tools made has been deleted, as `prune` does."""
        return not all(path.exists() for path in self.images)

    def picture_to_show(self, original: Path, is_hiding: bool) -> tuple[Path, list[Box]] | None:
        """The last picture that a tool made, else the original with its boxes. None if that could expose something."""
        if self.images and (self.status == "answered" or not (is_hiding or self.withheld)):
            return self.images[-1], []
        return None if is_hiding or self.withheld else (original, self.boxes)


def make_row(file: str, results: Mapping[str, Result], **facts: Any) -> Row:
    if ONLY in results:
        return Row(file=file, **facts, **dict(results[ONLY]))
    each = list(results.values())
    # What was made before the last hiding still shows what that hides.
    shown = each[max((index for index, result in enumerate(each) if result.withheld), default=0) :]
    has_failed_to_hide = any(result.withheld and result.status != "answered" for result in each)
    return Row(
        file=file,
        answer="\n".join(f"{name}: {result.answer}" for name, result in results.items()),
        value={name: result.value for name, result in results.items()},
        status=min((result.status for result in each), key=_WORST_FIRST.index),
        basis=weakest(*(result.basis for result in each)),
        boxes=list({box.identity: box for result in each for box in result.boxes}.values()),
        images=[] if has_failed_to_hide else [image for result in shown for image in result.images],
        withheld=any(result.withheld for result in each),
        seconds=round(sum(result.seconds for result in each), 3),
        columns=dict(results),
        **facts,
    )
