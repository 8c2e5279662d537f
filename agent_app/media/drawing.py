"""Draw labelled boxes and save pictures."""

import io
import secrets
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from agent_app.core.results import Box
from agent_app.media.decoding import shrunk
from agent_app.media.lettering import font_of_size
from agent_app.media.picture import Picture

_COLOURS = ("#d81b60", "#1e66f5", "#00897b", "#e65100", "#8e24aa", "#2e7d32", "#6d4c41", "#00838f")
_LONGEST_LABEL = 40
LONGEST_JPEG_SIDE = 65_500


def draw_boxes(image: Image.Image, boxes: Sequence[Box], scale: float = 1.0) -> Image.Image:
    """A copy with the boxes on it, a colour a label. `scale` maps their coordinates onto a resized image."""
    canvas = image.copy()
    draw = ImageDraw.Draw(canvas)
    line = max(1, round(max(canvas.size) / (240 if len(boxes) < 20 else 600)))
    font = font_of_size(max(11, round(max(canvas.size) / 36)))
    labels = list(dict.fromkeys(box.category for box in boxes))
    placed = [(box, [edge * scale for edge in box.box], _COLOURS[labels.index(box.category) % 8]) for box in boxes]
    for box, corners, colour in placed:
        # The white rim shows the box on a background of its own colour.
        rim = -(-line // 2)
        draw.rectangle(
            [*(edge - rim for edge in corners[:2]), *(edge + rim for edge in corners[2:])], None, "white", rim
        )
        if box.is_doubtful:
            _dashed(draw, corners, colour, line)
        else:
            draw.rectangle(corners, outline=colour, width=line)
    for box, (left, top, _, bottom), colour in placed:
        text = " ".join(box.label.split())[:_LONGEST_LABEL] + "?" * box.is_doubtful
        height = font.size + 2 * line
        # A tag would hide the neighbouring lines of text, or of small things in a crowd.
        if not text or box.is_text or (len(boxes) > 5 and bottom - top < 2 * height):
            continue
        width = font.getlength(text) + 2 * line
        left, top = max(0, min(left, canvas.width - width)), top - height if top >= height else top
        draw.rectangle((left, top, left + width, top + height), fill=colour)
        draw.text((left + line, top + height / 2), text, font=font, fill="white", anchor="lm")
    return canvas


def _dashed(draw: ImageDraw.ImageDraw, corners: Sequence[float], colour: str, line: int) -> None:
    left, top, right, bottom = map(round, corners)
    dash = 2 * line + 2
    for x in range(left, right, 2 * dash):
        for y in (top, bottom - line + 1):
            draw.rectangle((x, y, min(x + dash, right), y + line - 1), colour)
    for y in range(top, bottom, 2 * dash):
        for x in (left, right - line + 1):
            draw.rectangle((x, y, x + line - 1, min(y + dash, bottom)), colour)


def save_new(image: Image.Image, folder: Path, stem: str) -> Path:
    """Save under a name that no file has. Large opaque photos become JPEG, as PNG would take seconds."""
    is_photo = image.mode == "RGB" and image.width * image.height > 2_000_000 and max(image.size) <= LONGEST_JPEG_SIDE
    suffix = ".jpg" if is_photo else ".png"
    buffer = io.BytesIO()
    image.save(buffer, "PNG" if suffix == ".png" else "JPEG", compress_level=1, quality=92)
    return write_new(buffer.getvalue(), folder, stem, suffix)


def write_new(content: bytes, folder: Path, stem: str, suffix: str) -> Path:
    path = folder / f"{stem}{suffix}"
    while True:
        try:
            with path.open("xb") as file:
                file.write(content)
            return path.absolute()
        except FileExistsError:
            path = folder / f"{stem}-{secrets.token_hex(3)}{suffix}"


def as_shown(picture: Picture, boxes: Sequence[Box], longest_side: int) -> Image.Image:
    """With its boxes. Of a document or a video, only the first box's page or frame."""
    if boxes:
        picture, boxes = picture.showing(boxes[0]), [box for box in boxes if box.place == boxes[0].place]
    image = shrunk(picture.at_least(longest_side), longest_side)
    return draw_boxes(image, boxes, image.width / picture.size[0])


def as_jpeg(picture: Picture, boxes: Sequence[Box], longest_side: int = LONGEST_JPEG_SIDE) -> bytes:
    """Upright and without metadata, in a format that every browser shows."""
    as_shown(picture, boxes, longest_side).save(buffer := io.BytesIO(), "JPEG", quality=90)
    return buffer.getvalue()
