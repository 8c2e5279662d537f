"""Tools that draw on a picture or cut a part out."""

from typing import Annotated, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.core.errors import Message, ToolRefusal
from agent_app.language.vocabulary import labelled_in, vocabulary
from agent_app.media.boxes import draw_boxes
from agent_app.media.lettering import PLACES, add_text
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.pages import PictureIO
from agent_app.tools.regions import BOX_PATTERN, Region, parse_boxes, region_of

MAX_TEXT_LENGTH = 500


class DrawBox(Tool):
    edit = "mark"
    pages: ClassVar = "each"
    default_desc = "Draw boxes on a copy of an image. Gives the new image."
    patterns: ClassVar = {"bbox": f"{BOX_PATTERN}(; {BOX_PATTERN}){{0,30}}"}

    def canonical(self, name: str, text: str) -> str:
        return "".join(text.split())

    def apply(
        self,
        image: ImageIO,
        bbox: Annotated[str, Info("The name of found regions, or boxes: dog (x1, y1, x2, y2); cat (x1, y1, x2, y2)")],
        annotation: Annotated[str, Info("A label for all the boxes.")] = "",
    ) -> ImageIO:
        picture = picture_of(image)
        boxes = parse_boxes(bbox, picture.size, annotation)
        return ImageIO(draw_boxes(picture.full(), boxes if annotation else labelled_in(self.context.locale, boxes)))


class Crop(Tool):
    default_desc = "Cut one box out of an image. Gives the new image."
    patterns: ClassVar = {"bbox": BOX_PATTERN}

    def apply(self, image: ImageIO, bbox: Region) -> ImageIO:
        return ImageIO(region_of(picture_of(image), bbox).full())


class SelectPage(Tool):
    pages: ClassVar = "all"
    default_desc = "Take one page out of a PDF or TIFF. Gives the new image."

    def apply(self, image: ImageIO, number: Annotated[int, Info("Counted from 1.")]) -> ImageIO:
        document = picture_of(image)
        if not 1 <= number <= document.page_count:
            raise ToolRefusal(Message("There is no page {}. The file has {}.", number, document.page_count))
        return PictureIO(document.page(number))


class AddText(Tool):
    edit = "mark"
    pages: ClassVar = "each"
    default_desc = "Write text on a copy of an image. Gives the new image."

    def canonical(self, name: str, text: str) -> str:
        return text

    def apply(
        self,
        image: ImageIO,
        text: str,
        position: Annotated[str, Info(f"{', '.join(PLACES)}, or (x, y) in pixels.")] = "bottom",
        color: str = "white",
    ) -> ImageIO:
        if not 0 < len(text.strip()) <= MAX_TEXT_LENGTH:
            raise ToolRefusal(Message("The text must have 1 to {} characters.", MAX_TEXT_LENGTH))
        position, color = (
            vocabulary().translated(each) or each if not each.isascii() else each for each in (position, color)
        )
        try:
            return ImageIO(add_text(picture_of(image).full(), text, position, color))
        except ValueError as error:
            raise ToolRefusal(Message("The text was not added: {}.", error)) from error
