"""Fonts, and writing on a picture."""

import functools
import re

from PIL import Image, ImageColor, ImageDraw, ImageFont

PLACES = ("top", "bottom", "left", "right", "center", "top left", "top right", "bottom left", "bottom right")
# Fonts with Chinese glyphs that Linux, macOS and Windows install. Pillow looks them up by file name.
_FONTS = ("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "Hiragino Sans GB.ttc", "msyh.ttc")
_SIDES = (("left|^l.$", "right|^r.$"), ("top|upper|^.t$", "bottom|lower|^.b$"))
_CENTRE = "cent(er|re)|middle|^mm$"


def font_of_size(size: int) -> ImageFont.FreeTypeFont:
    return _typeface().font_variant(size=size)


@functools.cache
def _typeface() -> ImageFont.FreeTypeFont:
    for name in (*_FONTS, "DejaVuSans.ttf"):
        try:
            return ImageFont.truetype(name)
        except OSError:
            continue
    default = ImageFont.load_default()
    assert isinstance(default, ImageFont.FreeTypeFont)
    return default


def missing_glyphs(text: str) -> list[str]:
    probe = font_of_size(24)
    placeholder = bytes(probe.getmask("\uffff"))
    return [each for each in text if not each.isspace() and bytes(probe.getmask(each)) == placeholder]


def add_text(image: Image.Image, text: str, position: str, colour: str) -> Image.Image:
    """A copy with outlined text, wrapped and shrunk until it fits."""
    fill = ImageColor.getrgb(colour)[:3]
    if absent := missing_glyphs(text):
        raise ValueError(f"no installed font has {absent[0]!r}; for Chinese, install Noto Sans CJK")
    canvas = image.copy()
    draw, size = ImageDraw.Draw(canvas), max(10, min(image.size) // 12)
    while True:
        font, margin = font_of_size(size), size // 2
        lines = "\n".join(_wrapped(line, font, image.width - 2 * margin) for line in text.strip().splitlines())
        left, top, right, bottom = draw.multiline_textbbox((0, 0), lines, font, align="center")
        if bottom - top <= image.height - 2 * margin or size <= 6:
            break
        size = size * 4 // 5
    x, y = _corner(position, (image.width - (right - left), image.height - (bottom - top)), margin)
    outline = "black" if sum(fill) > 300 else "white"
    draw.multiline_text(
        (x - left, y - top), lines, fill, font, align="center", stroke_width=max(1, size // 14), stroke_fill=outline
    )
    return canvas


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    lines = [""]
    for word in re.findall(r"[!-~]{1,20}\s*|.", text):
        if lines[-1] and font.getlength((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return "\n".join(line.rstrip() for line in lines)


def _corner(position: str, room: tuple[float, float], margin: int) -> list[float]:
    """`position` is words, AgentLego's two letters such as "lt", or pixels."""
    position = position.strip().lower()
    if len(numbers := re.findall(r"\d+(?:\.\d+)?", position)) >= 2:
        return [max(0, min(float(number), most)) for number, most in zip(numbers, room, strict=False)]
    if not re.search("|".join([*_SIDES[0], *_SIDES[1], _CENTRE]), position):
        raise ValueError(f"the position must be {', '.join(PLACES)} or (x, y)")
    return [
        margin if re.search(start, position) else most - margin if re.search(end, position) else most / 2
        for (start, end), most in zip(_SIDES, room, strict=True)
    ]
