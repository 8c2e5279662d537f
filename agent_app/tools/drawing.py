"""The DrawBox tool."""

import re
from typing import Annotated

from agentlego.types import ImageIO, Info

from agent_app.errors import ToolRefusal
from agent_app.images.drawing import draw_boxes
from agent_app.results import Box
from agent_app.tools.base import Tool, picture_of

_CORNERS = re.compile(r"(?<![\d.])" + r"\s*[,，]\s*".join([r"(-?\d{1,9}(?:\.\d+)?)"] * 4))


class DrawBox(Tool):
    default_desc = "Draw boxes on a copy of an image. Gives the new image."

    def canonical(self, name: str, text: str) -> str:
        return "".join(text.split())

    def apply(
        self,
        image: ImageIO,
        bbox: Annotated[str, Info("Boxes as another tool gave them: dog (x1, y1, x2, y2); cat (x1, y1, x2, y2)")],
        annotation: Annotated[str, Info("A label for all the boxes.")] = "",
    ) -> ImageIO:
        picture = picture_of(image)
        return ImageIO(draw_boxes(picture.full(), parse_boxes(bbox, picture.size, annotation)))


def parse_boxes(text: str, size: tuple[int, int], label: str = "") -> list[Box]:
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
