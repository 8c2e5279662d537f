"""Tools that read text, and tables."""

from collections.abc import Iterator
from typing import Any, ClassVar

from agentlego.types import ImageIO

from agent_app.core.errors import ToolRefusal
from agent_app.core.results import Box, Observation, Value, weakest
from agent_app.documents.layout import Line, in_rows
from agent_app.documents.page import Page
from agent_app.documents.tables import in_reading_order, tables_in, texts_of
from agent_app.media.picture import Picture
from agent_app.models.ocr import TextReader
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.frames import all_read


def read_page(tool: Tool, picture: Picture, trusts_text_layer: bool = True) -> Page:
    """Read a page from a PDF's text layer, and by OCR where that may leave something out."""
    layer = picture.remember("text layer", picture.text_layer) if picture.page_number else None
    lines = [
        Line(
            Box(label=text, score=1, box=corners, is_text=True), (corners[0], corners[1], corners[2], corners[3]), True
        )
        for text, corners in (layer.pieces if layer else ())
    ]
    if not (layer and layer.is_whole and trusts_text_layer):
        typeset = [line.box for line in lines]
        seen = tool.model(TextReader, "RapidOCR").read(tool.context, picture)
        # What is to be hidden must be found where it shows, whatever the layer says is there.
        lines += [x for x in seen if not trusts_text_layer or sum(map(x.box.overlap, typeset)) < 0.3 * x.box.area]
    return Page(lines)


def read_pages(tool: Tool, picture: Picture) -> Iterator[Page]:
    """Read every page. Each box has its page number."""
    for each in picture.pages():
        tool.context.check()
        lines = read_page(tool, each).found
        yield Page([line._replace(box=line.box.model_copy(update={"page": each.page_number})) for line in lines])


class OCR(Tool):
    pages: ClassVar = "each"
    default_desc = "Read all the text in an image or a PDF, row by row. Chinese and English."

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        return all_read(self.on_frames(video, arguments, rate=1))

    def added_up(self, values: list[Any]) -> Value:
        return "\n\n".join(filter(None, values)) or None

    def apply(self, image: ImageIO) -> str:
        page = read_page(self, picture_of(image))
        rows = list(in_reading_order(in_rows(page.lines)))
        text = "\n".join(row.text for row in rows)
        boxes = [line.box for row in rows for line in row.lines]
        nothing = "No legible text." if page.found else "No text found."
        return Observation(text or nothing, basis=page.basis, value=text or None, boxes=boxes, doubt=page.doubt)


class ReadTable(Tool):
    pages: ClassVar = "all"
    default_desc = "Read the tables in an image or a PDF, as rows of cells."

    def apply(self, image: ImageIO) -> str:
        pages = list(read_pages(self, picture_of(image)))
        tables = [table for page in pages for table in tables_in(in_rows(page.lines))]
        if not tables:
            raise ToolRefusal("No table could be found in the text of the image.")
        # Beside a real table, pairs of a label and its value are none.
        tables = [table for table in tables if len(table[0]) > 2] or tables
        rows = [row for table in tables for row in (*texts_of(table), [])][:-1]
        cells = [cell for table in tables for row in table for cell in row if cell]
        return Observation(
            "\n".join(map(" | ".join, rows)),
            basis=weakest(*(page.basis for page in pages)),
            value=rows,
            boxes=[cell.box for cell in cells],
            doubt=next(filter(None, (page.doubt for page in pages)), None),
        )
