"""PDF pages as pixels and as text, and pixels as a PDF."""

import io
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from agent_app.core.errors import unusable_file

_PIXELS_A_POINT, _LONGEST_SIDE = 200 / 72, 10_000
# In heights of the print. A wider gap parts two cells.
_WIDEST_SPACE = 0.8
_MOST_GARBLED, _LEAST_PICTURE = 0.05, 0.15
# PDFium may not be entered by two threads at once, even for different files.
_lock = threading.RLock()


class TextLayer(NamedTuple):
    pieces: list[tuple[str, list[int]]]
    """Each with its corners in the page's pixels."""
    is_whole: bool
    """False if the page may show print that it lacks, as a scan or a filled form does."""


def is_pdf(data: bytes) -> bool:
    """Readers accept a few stray bytes before the header."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\0\t\r\n ").startswith(b"%PDF-")


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Any]:
    import pypdfium2

    with _lock:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                yield document
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
            if is_locked:
                raise unusable_file(name, "the PDF is encrypted; save a copy without its password") from error
            raise unusable_file(name, "the PDF is truncated or damaged") from error


def page_sizes(data: bytes, name: str) -> list[tuple[int, int]]:
    with _opened(data, name) as document:
        return [_in_pixels(document.get_page_size(index)) for index in range(len(document))]


def _in_pixels(points: tuple[float, float]) -> tuple[int, int]:
    scale = min(_PIXELS_A_POINT, _LONGEST_SIDE / max(*points, 1))
    return max(1, round(points[0] * scale)), max(1, round(points[1] * scale))


def render(data: bytes, name: str, index: int, size: tuple[int, int]) -> Image.Image:
    with _opened(data, name) as document:
        # Without this, what was typed into a form is not drawn.
        document.init_forms()
        page = document[index]
        image = page.render(scale=max(size) / max(page.get_size())).to_pil().convert("RGB")
    # PDFium rounds each side up.
    return image.crop((0, 0, *size)) if image.width >= size[0] and image.height >= size[1] else image.resize(size)


def text_layer(data: bytes, name: str, index: int) -> TextLayer:
    from pypdfium2 import raw

    with _opened(data, name) as document:
        page = document[index]
        text, to_pixels = page.get_textpage(), _placing(page)
        letters = [chr(raw.FPDFText_GetUnicode(text, at)) for at in range(text.count_chars())]
        boxes = to_pixels([text.get_charbox(at, loose=True) for at in range(len(letters))])
        pictures = to_pixels([each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])])
        area, is_form = np.prod(_in_pixels(page.get_size())), bool(document.get_formtype())
    pieces = list(_pieces(letters, boxes.tolist()))
    shown = [each for each in letters if not each.isspace()]
    # A font without a map to Unicode gives rubbish, and print that runs up the page gives single letters.
    if (
        sum(not each.isprintable() or each == "\ufffd" for each in shown) > _MOST_GARBLED * len(shown)
        or len(pieces) > len(shown) / 2
    ):
        return TextLayer([], False)
    pictured = (pictures[:, 2:] - pictures[:, :2]).prod(1).sum() / area
    return TextLayer(pieces, bool(pieces) and not is_form and bool(pictured < _LEAST_PICTURE))


def _placing(page: Any) -> Any:
    """A function from boxes in the page's own units to corners in its upright pixels."""
    from pypdfium2 import PdfPosConv

    # It rounds to whole pixels, so the map is taken from far points.
    converter, far = PdfPosConv(page, (0, 0, *_in_pixels(page.get_size()), 0)), 10_000
    origin, *ends = np.array([converter.to_bitmap(*point) for point in ((0, 0), (far, 0), (0, far))])

    def to_pixels(boxes: list[tuple[float, ...]]) -> np.ndarray:
        points = np.reshape(boxes, (-1, 2, 2)) @ ((ends - origin) / far) + origin
        return np.hstack([points.min(1), points.max(1)])

    return to_pixels


def _pieces(letters: list[str], boxes: list[list[float]]) -> Iterator[tuple[str, list[int]]]:
    text, piece, is_spaced = "", [0.0] * 4, False
    for letter, box in zip(letters, boxes, strict=True):
        if letter.isspace() or not letter.isprintable():
            is_spaced = True
            continue
        height = max(1, min(box[3] - box[1], piece[3] - piece[1]))
        is_level = min(box[3], piece[3]) - max(box[1], piece[1]) > height / 2
        if text and is_level and -height < box[0] - piece[2] < _WIDEST_SPACE * height:
            text += " " * is_spaced + letter
            piece = [piece[0], min(piece[1], box[1]), max(piece[2], box[2]), max(piece[3], box[3])]
        else:
            if text:
                yield text, [max(0, round(edge)) for edge in piece]
            text, piece = letter, box
        is_spaced = False
    if text:
        yield text, [max(0, round(edge)) for edge in piece]


def as_pdf(pages: Iterable[Image.Image]) -> bytes:
    """Pixels alone, so that no text, form or attachment lies under what was hidden."""
    import pypdfium2

    with _lock:
        document = pypdfium2.PdfDocument.new()
    try:
        for pixels in pages:
            jpeg, size = io.BytesIO(), [side / _PIXELS_A_POINT for side in pixels.size]
            pixels.save(jpeg, "JPEG", quality=85)
            with _lock:
                page, image = document.new_page(*size), pypdfium2.PdfImage.new(document)
                image.load_jpeg(io.BytesIO(jpeg.getvalue()), inline=True)
                image.set_matrix(pypdfium2.PdfMatrix().scale(*size))
                page.insert_obj(image)
                page.gen_content()
                page.close()
        with _lock:
            document.save(file := io.BytesIO())
        return file.getvalue()
    finally:
        with _lock:
            document.close()
