"""Save pictures, and scale them for showing."""

import io
import secrets
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageOps

from agent_app.core.results import Box
from agent_app.media.boxes import draw_boxes
from agent_app.media.decoding import shrunk
from agent_app.media.picture import Picture

LONGEST_JPEG_SIDE = 65_500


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


def as_shown(picture: Picture, boxes: Sequence[Box], longest_side: int, least_side: int = 0) -> Image.Image:
    """The picture with its boxes. For a document or a video, it is the first box's page or frame.

    A picture is enlarged to `least_side` before they are drawn, so that they stay thin when it fills a screen.
    """
    if boxes:
        picture, boxes = picture.showing(boxes[0]), [box for box in boxes if box.place == boxes[0].place]
    image = shrunk(picture.at_least(longest_side), longest_side)
    if boxes and max(image.size) < least_side:
        image = ImageOps.contain(image, (least_side, least_side))
    return draw_boxes(image, boxes, image.width / picture.size[0])


def as_jpeg(
    picture: Picture, boxes: Sequence[Box], longest_side: int = LONGEST_JPEG_SIDE, least_side: int = 0
) -> bytes:
    """The picture with its boxes as a JPEG, upright and without metadata."""
    as_shown(picture, boxes, longest_side, least_side).save(buffer := io.BytesIO(), "JPEG", quality=90)
    return buffer.getvalue()
