"""Tools that read text."""

import re
from typing import Annotated, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box
from agent_app.documents.fields import read_field
from agent_app.documents.layout import Line, in_rows
from agent_app.media.picture import Picture
from agent_app.models.loading import shared
from agent_app.models.ocr import TextReader
from agent_app.tools.base import Observation, Tool, picture_of


def read_page(picture: Picture) -> list[Line]:
    return shared(TextReader, "RapidOCR").read(picture)


def find_text(picture: Picture, words: str) -> list[Box]:
    """The pieces of text that hold these words, whatever the letter case and spacing."""
    letters = r"\s*".join(map(re.escape, "".join(words.split())))
    pattern = re.compile(rf"(?<![a-z]){letters}(?![a-z])", re.IGNORECASE)
    return [line.box for line in read_page(picture) if pattern.search(line.text)]


class OCR(Tool):
    default_desc = "Read all the text in an image, row by row. Chinese and English."

    def apply(self, image: ImageIO) -> str:
        rows = in_rows(read_page(picture_of(image)))
        text = "\n".join("  ".join(line.text for line in row) for row in rows)
        boxes = [line.box for row in rows for line in row]
        return Observation(text or "No text found.", basis="measured", value=text or None, boxes=boxes)


class ReadField(Tool):
    default_desc = "Read one value from a receipt or form: total, date, merchant, or the value beside any label."
    patterns: ClassVar = {"field": r"[\p{L}0-9' -]{1,40}"}

    def apply(self, image: ImageIO, field: Annotated[str, Info("total, date, merchant, or a printed label.")]) -> str:
        found = read_field(in_rows(read_page(picture_of(image))), field)
        if found is None:
            raise ToolRefusal(f"No {field} could be found in the text of the image.")
        return Observation(found.text, basis="measured", value=found.value, boxes=[found.line.box])
