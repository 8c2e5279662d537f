"""Draw labelled boxes and save pictures."""

import functools
import secrets
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from agent_app.results import Box

_COLOURS = ("#d81b60", "#1e66f5", "#00897b", "#e65100", "#8e24aa", "#2e7d32", "#6d4c41", "#00838f")
# Fonts with Chinese glyphs that Linux, macOS and Windows install. Pillow looks them up by file name.
_FONTS = ("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "Hiragino Sans GB.ttc", "msyh.ttc")
_LONGEST_LABEL = 40


def draw_boxes(image: Image.Image, boxes: Sequence[Box], scale: float = 1.0) -> Image.Image:
    """A copy with the boxes on it, a colour a label. `scale` maps their coordinates onto a resized image."""
    canvas = image.copy()
    draw = ImageDraw.Draw(canvas)
    line = max(1, round(max(canvas.size) / 320))
    font = _font(max(11, round(max(canvas.size) / 50)))
    labels = list(dict.fromkeys(box.category for box in boxes))
    placed = [(box, [edge * scale for edge in box.box], _COLOURS[labels.index(box.category) % 8]) for box in boxes]
    for _, corners, colour in placed:
        draw.rectangle(corners, outline=colour, width=line)
    for box, (left, top, _, bottom), colour in placed:
        text = " ".join(box.label.split())[:_LONGEST_LABEL]
        height = font.size + 2 * line
        # A tag taller than its box would hide the neighbours, as with the lines of a receipt.
        if not text or (len(boxes) > 5 and bottom - top < 2 * height):
            continue
        width = font.getlength(text) + 2 * line
        left, top = max(0, min(left, canvas.width - width)), top - height if top >= height else top
        draw.rectangle((left, top, left + width, top + height), fill=colour)
        draw.text((left + line, top + height / 2), text, font=font, fill="white", anchor="lm")
    return canvas


def _font(size: int) -> ImageFont.FreeTypeFont:
    return _typeface().font_variant(size=size)


@functools.cache
def _typeface() -> ImageFont.FreeTypeFont:
    for name in _FONTS:
        try:
            return ImageFont.truetype(name)
        except OSError:
            continue
    default = ImageFont.load_default()
    assert isinstance(default, ImageFont.FreeTypeFont)
    return default


def save_new(image: Image.Image, folder: Path, stem: str) -> Path:
    """Save under a name that no file has. Large photos become JPEG, as PNG would take seconds."""
    suffix = ".png" if image.width * image.height <= 2_000_000 else ".jpg"
    path = folder / f"{stem}{suffix}"
    while True:
        try:
            with path.open("xb") as file:
                image.save(file, compress_level=1, quality=92)
            return path.absolute()
        except FileExistsError:
            path = folder / f"{stem}-{secrets.token_hex(3)}{suffix}"
