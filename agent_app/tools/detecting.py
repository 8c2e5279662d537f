"""Tools that find and count objects."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from agentlego.types import ImageIO, Info

from agent_app.core.results import Box
from agent_app.tools.base import Observation, picture_of
from agent_app.tools.finding import FindingTool

Thing = Annotated[str, Info("What to look for, such as dog, red car or leftmost person.")]


class ObjectDetection(FindingTool):
    default_desc = "List the common objects in an image, each with its box (x1, y1, x2, y2)."

    def apply(self, image: ImageIO) -> str:
        boxes = self.detect(picture_of(image))
        text = _listed(boxes) or "None of the detector's classes was found."
        return Observation(text, basis="measured", value=_tally(boxes), boxes=boxes)


class TextToBbox(FindingTool):
    default_desc = (
        "Find where an object or quoted text is. Gives a box (x1, y1, x2, y2) for each, or says there is none."
    )

    def apply(
        self, image: ImageIO, text: Thing, top1: Annotated[bool, Info("Give only the best match.")] = False
    ) -> str:
        boxes, basis = self.find(picture_of(image), text)
        boxes, value = (boxes[:1], None) if top1 else (boxes, len(boxes))
        return Observation(_listed(boxes) or f"No {text} found.", basis=basis, value=value, boxes=boxes)


class CountGivenObject(FindingTool):
    default_desc = "Count one kind of object in an image."

    def apply(self, image: ImageIO, text: Thing) -> str:
        boxes, basis = self.find(picture_of(image), text)
        tally = _tally(boxes)
        parts = f" ({', '.join(f'{label}: {count}' for label, count in tally.items())})" if len(tally) > 1 else ""
        return Observation(f"{len(boxes)}{parts}", basis=basis, value=len(boxes), boxes=boxes)


def _tally(boxes: Sequence[Box]) -> dict[str, int]:
    return dict(Counter(box.label for box in boxes).most_common())


def _listed(boxes: Sequence[Box]) -> str:
    # Text that was read may itself look like a box, which the next tool would then draw.
    return "; ".join(f"{box.category} {tuple(box.box)}" for box in boxes)
