"""Tools that find and count objects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from agentlego.types import ImageIO, Info

from agent_app.core.results import Box, Value
from agent_app.tools.base import picture_of
from agent_app.tools.finding import FindingTool, PictureFinder, observed

Thing = Annotated[str, Info("What to look for, such as dog, red car or leftmost person.")]


class ObjectDetection(FindingTool):
    names_regions = True
    default_desc = "List the common objects in an image, each with its box (x1, y1, x2, y2)."

    def added_up(self, values: list[Any]) -> Value:
        return dict(sum(map(Counter, values), Counter()))

    def apply(self, image: ImageIO) -> str:
        found = PictureFinder(self, picture_of(image)).objects()
        return observed(found, _listed(found.boxes) or "None of the detector's classes was found.", _tally(found.boxes))


class TextToBbox(FindingTool):
    names_regions = True
    default_desc = (
        "Find where an object or quoted text is. Gives a box (x1, y1, x2, y2) for each, or says there is none."
    )

    def apply(
        self, image: ImageIO, text: Thing, top1: Annotated[bool, Info("Give only the best match.")] = False
    ) -> str:
        found = self.find(picture_of(image), text)
        if top1 and found.boxes:
            found = replace(found, boxes=found.boxes[:1], candidates=[])
        return observed(found, _listed(found.boxes) or f"No {text} found.", None if top1 else len(found.boxes))


class CountGivenObject(FindingTool):
    default_desc = "Count one kind of object in an image."

    def apply(self, image: ImageIO, text: Thing) -> str:
        found = self.find(picture_of(image), text)
        tally = _tally(found.boxes)
        parts = f" ({', '.join(f'{label}: {count}' for label, count in tally.items())})" if len(tally) > 1 else ""
        return observed(found, f"{len(found.boxes)}{parts}", len(found.boxes))


def _tally(boxes: Sequence[Box]) -> dict[str, int]:
    return dict(Counter(box.category for box in boxes).most_common())


def _listed(boxes: Sequence[Box]) -> str:
    # Text that was read may itself look like a box, which the next tool would then draw.
    return "; ".join(f"{box.category} {tuple(box.box)}" for box in boxes)
