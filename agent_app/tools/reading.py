"""Tools that read text."""

from typing import Annotated, ClassVar

from agentlego.types import ImageIO, Info

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Basis, Observation
from agent_app.documents.fields import read_field
from agent_app.documents.layout import in_rows
from agent_app.documents.page import Page
from agent_app.media.picture import Picture
from agent_app.models.ocr import TextReader
from agent_app.tools.base import Tool, picture_of


def read_page(tool: Tool, picture: Picture) -> Page:
    return Page(tool.model(TextReader, "RapidOCR").read(tool.context, picture))


class OCR(Tool):
    default_desc = "Read all the text in an image, row by row. Chinese and English."

    def apply(self, image: ImageIO) -> str:
        page = read_page(self, picture_of(image))
        rows = in_rows(page.lines)
        text = "\n".join("  ".join(line.text for line in row) for row in rows)
        boxes = [line.box for row in rows for line in row]
        nothing = "No legible text." if page.found else "No text found."
        return Observation(text or nothing, basis=page.basis, value=text or None, boxes=boxes, doubt=page.doubt)


class ReadField(Tool):
    default_desc = "Read one value from a receipt or form: total, date, merchant, or the value beside any label."
    patterns: ClassVar = {"field": r"[\p{L}0-9' -]{1,40}"}

    def apply(self, image: ImageIO, field: Annotated[str, Info("total, date, merchant, or a printed label.")]) -> str:
        page = read_page(self, picture_of(image))
        found = read_field(in_rows(page.lines), field)
        if found is None:
            raise ToolRefusal(
                f"No {field} could be found in the text of the image.{' Much of it is illegible.' * bool(page.doubt)}"
            )
        basis: Basis = "measured" if found.line.is_legible else "estimated"
        return Observation(found.text, basis=basis, value=found.value, boxes=[found.line.box], doubt=page.doubt)
