"""Tools that measure a picture as a whole."""

import io
from collections import Counter
from datetime import datetime
from typing import Any, ClassVar

import numpy as np
from agentlego.types import ImageIO
from PIL import ExifTags, Image, ImageOps

from agent_app.core.results import Box, Observation, Value
from agent_app.media.copies import are_copies
from agent_app.media.decoding import shrunk
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.embedding import ImageEmbedder
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.frames import all_read

# Where each hue ends, in degrees.
_HUES = {"red": 15, "orange": 42, "yellow": 70, "green": 170, "blue": 255, "purple": 295, "pink": 345}
_BLURRY_BELOW = 12


class ImageInfo(Tool):
    default_desc = "Measure an image: size in pixels, capture time, dominant colours and sharpness."

    def apply(self, image: ImageIO) -> str:
        picture = picture_of(image)
        facts = picture.remember(ImageInfo, lambda: _facts(picture), kept_as_json("facts", dict[str, Any]))
        colours, sharpness, taken = facts["colours"], facts["sharpness"], facts["taken"]
        text = (
            f"{picture.size[0]}x{picture.size[1]} pixels; taken {taken or 'at an unrecorded time'}; "
            f"{', '.join(f'{name} {share}%' for name, share in colours.items())}; "
            f"{'blurry' if facts['is_blurry'] else 'sharp'} (sharpness {sharpness})"
        )
        return Observation(text, basis="measured", value=facts)


def _facts(picture: Picture) -> dict[str, Any]:
    small = shrunk(picture.preview, 720)
    colours, sharpness, taken = _dominant_colours(small), _sharpness(small), _capture_time(picture)
    facts = {"width": picture.size[0], "height": picture.size[1], "taken": taken, "colours": colours}
    return facts | {"sharpness": sharpness, "is_blurry": sharpness < _BLURRY_BELOW}


def _capture_time(picture: Picture) -> str | None:
    """As the camera's clock showed it. The plain DateTime tag is when the file was last edited, and is not used."""
    try:
        exif = Image.open(io.BytesIO(picture.encoded or b"")).getexif().get_ifd(ExifTags.IFD.Exif)
        return datetime.strptime(exif[ExifTags.Base.DateTimeOriginal].strip("\0 "), "%Y:%m:%d %H:%M:%S").isoformat()
    except (OSError, KeyError, ValueError, TypeError, AttributeError):
        return None


def _dominant_colours(image: Image.Image) -> dict[str, int]:
    """Up to three names, each with its percentage of the pixels."""
    pixels = np.asarray(image.resize((64, 64), Image.Resampling.NEAREST).convert("HSV")).reshape(-1, 3) / 255
    hue, saturation, value = pixels.T
    names = np.array([*_HUES, "red"])[np.searchsorted(list(_HUES.values()), hue * 360)]
    is_brown = ((names == "orange") & ((value < 0.75) | (saturation < 0.5))) | ((names == "red") & (value < 0.35))
    names = np.select(
        [value < 0.16, (saturation < 0.15) & (value > 0.85), saturation < 0.15, is_brown],
        ["black", "white", "gray", "brown"],
        names,
    )
    shares = {name: round(100 * count / len(names)) for name, count in Counter(names.tolist()).most_common(3)}
    return {name: share for name, share in shares.items() if share >= 5}


def _sharpness(image: Image.Image) -> int:
    """The strength of the crispest edges, so that a sharp subject on a soft background counts as sharp."""
    import cv2

    grey = cv2.GaussianBlur(np.asarray(ImageOps.autocontrast(image.convert("L")), np.float32), (3, 3), 0.6)
    return round(float(np.percentile(np.abs(cv2.Laplacian(grey, cv2.CV_32F)), 99.7)))


class ReadBarcode(Tool):
    pages: ClassVar = "each"
    default_desc = "Read the barcodes and QR codes in an image."

    def on_video(self, video: Picture, arguments: dict[str, Any]) -> Any:
        return all_read(self.on_frames(video, arguments, rate=2))

    def added_up(self, values: list[Any]) -> Value:
        texts = [text for each in values if each for text in ([each] if isinstance(each, str) else each)]
        return texts[0] if len(texts) == 1 else texts or None

    def apply(self, image: ImageIO) -> str:
        import zxingcpp

        boxes, lines = [], []
        grey = picture_of(image).full().convert("L")
        # ZXing tries light on dark only for square codes.
        inverted = zxingcpp.read_barcodes(
            ImageOps.invert(grey), zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.AllLinear)
        )
        for code in (*zxingcpp.read_barcodes(grey), *inverted):
            place = code.position
            points = np.array(
                [(each.x, each.y) for each in (place.top_left, place.top_right, place.bottom_left, place.bottom_right)]
            )
            corners = [*points.min(axis=0).clip(0).tolist(), *points.max(axis=0).tolist()]
            boxes.append(Box(label=_as_printed(code), score=1, box=corners, is_text=True))
            lines.append(f"{code.format if boxes[-1].label == code.text else 'UPC'}: {boxes[-1].label}")
        value = self.added_up([box.label for box in boxes])
        return Observation("\n".join(lines) or "No code could be read.", basis="measured", value=value, boxes=boxes)


def _as_printed(code: Any) -> str:
    """ZXing gives a UPC in the 13 digits of an EAN."""
    is_padded = code.format.name in ("UPCA", "EAN13") and len(code.text) == 13 and code.text.startswith("0")
    return str((code.extra or {}).get("UPCE") or code.text[is_padded:])


class CompareImages(Tool):
    default_desc = "Measure how alike two images look, from 0 to 1, and whether one is a copy of the other."

    def apply(self, image: ImageIO, other: ImageIO) -> str:
        first, second = picture_of(image), picture_of(other)
        if first.digest == second.digest:
            return Observation("1.0 (identical)", basis="measured", value=1.0, details={"is_copy": True})
        model = self.model(ImageEmbedder, self.profile.image_encoder, self.device)
        likeness = round(max(0.0, float(model.embed(self.context, first) @ model.embed(self.context, second))), 2)
        is_copy = are_copies(first, second)
        verdict = "copies of one picture" if is_copy else "not copies of one picture"
        return Observation(f"{likeness} ({verdict})", basis="measured", value=likeness, details={"is_copy": is_copy})
