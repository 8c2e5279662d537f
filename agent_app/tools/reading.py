"""The OCR tool."""

from collections.abc import Sequence

from agentlego.types import ImageIO

from agent_app.models.loading import shared
from agent_app.models.ocr import TextReader
from agent_app.results import Box
from agent_app.tools.base import Observation, Tool, picture_of


class OCR(Tool):
    default_desc = "Read all the text in an image, row by row. Chinese and English."

    def apply(self, image: ImageIO) -> str:
        rows = in_rows(shared(TextReader, "RapidOCR").read(picture_of(image)))
        text = "\n".join("  ".join(box.label for box in row) for row in rows)
        boxes = [box for row in rows for box in row]
        return Observation(text or "No text found.", basis="measured", value=text or None, boxes=boxes)


def in_rows(boxes: Sequence[Box]) -> list[list[Box]]:
    """Top to bottom, then left to right, so that an amount stays beside its label."""
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.box[1] + box.box[3]):
        if rows and all(_side_by_side(box, other) for other in rows[-1]):
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row, key=lambda box: box.box[0]) for row in rows]


def _side_by_side(first: Box, second: Box) -> bool:
    def shared_part(axis: int) -> float:
        (start, end), (other_start, other_end) = first.box[axis::2], second.box[axis::2]
        return (min(end, other_end) - max(start, other_start)) / max(1, min(end - start, other_end - other_start))

    return shared_part(1) > 0.4 and shared_part(0) < 0.5
