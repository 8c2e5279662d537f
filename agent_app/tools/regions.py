"""Boxes as a planner writes them."""

import re
from typing import Annotated

from agentlego.types import Info

from agent_app.core.errors import Message, ToolRefusal
from agent_app.core.results import Box, Observation
from agent_app.media.picture import Picture
from agent_app.program.geometry import widened

Region = Annotated[str, Info("One box: (x1, y1, x2, y2), or the name of found regions.")]
BOX_PATTERN = r"(regions_[0-9]{1,2}|([a-z ]{1,24} )?\([0-9]{1,5}(, [0-9]{1,5}){3}\))"
_CORNERS = re.compile(r"(?<![\d.])" + r"\s*[,，]\s*".join([r"(-?\d{1,9}(?:\.\d+)?)"] * 4))


def has_boxes(text: str) -> bool:
    return isinstance(text, Observation) or bool(_CORNERS.search(text))


def parse_boxes(text: str, size: tuple[int, int], label: str = "") -> list[Box]:
    """The boxes that a handle stood for, or else those that are written out."""
    if isinstance(text, Observation):
        return [box.model_copy(update={"label": label or box.category, "is_text": False}) for box in text.boxes]
    boxes, done = [], 0
    for match in _CORNERS.finditer(text):
        left, top, right, bottom = (round(float(number)) for number in match.groups())
        if not (left <= right and top <= bottom and left < size[0] and top < size[1] and min(right, bottom) > 1):
            raise ToolRefusal(f"({match[0]}) is not a box x1, y1, x2, y2 in pixels of this {size[0]}x{size[1]} image.")
        corners = [max(0, left), max(0, top), min(size[0], right), min(size[1], bottom)]
        boxes.append(Box(label=label or text[done : match.start()].strip(" \n;,:()[]"), score=1, box=corners))
        done = match.end()
    if not boxes:
        raise ToolRefusal("Give each box as four numbers: (x1, y1, x2, y2).")
    return boxes


def region_of(picture: Picture, text: str, margin: float = 0) -> Picture:
    boxes = parse_boxes(text, picture.size)
    if len(boxes) > 1:
        raise ToolRefusal(Message("Give one box, not {}.", len(boxes)))
    return picture.crop(widened(boxes[0], margin, picture.size))
