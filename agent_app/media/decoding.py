"""Encoded bytes to the RGB pixels that an image viewer shows."""

import io
import itertools
import logging
import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from agent_app.core.errors import InputError
from agent_app.core.faults import fault

MAX_PIXELS, MAX_PAGES = 250_000_000, 1000
# Pillow reads more, but EPS would start Ghostscript on a stranger's file.
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP", "JPEG2000", "PPM", "ICO")

pi_heif.register_heif_opener()
# Pillow's own limit is process-wide and would refuse a 200-megapixel phone photo.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)

log = logging.getLogger(__name__)


def decode(
    data: bytes, name: str, shortest_side: int | None = None, frame: int = 0
) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels and the full upright size. A JPEG is decoded smaller, down to `shortest_side`, for speed."""
    if not data:
        raise fault("empty", file=name)
    with explained(name):
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        if frame:
            image.seek(frame)
        check_size(image.size, name)
        stored_size = image.size
        if shortest_side:
            image.draft(None, (shortest_side, shortest_side))
        if image.size == stored_size:
            pixels = as_viewed(image, may_change=True)
            return pixels, pixels.size
        is_sideways = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return as_viewed(image, may_change=True), stored_size[::-1] if is_sideways else stored_size


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn the many ways in which a decoder fails into one clear line."""
    try:
        yield
    except InputError:
        raise
    except UnidentifiedImageError as error:
        raise fault("unknown_format", file=name) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise fault("too_many_pixels", MAX_PIXELS // 10**6, file=name) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, IndexError, struct.error) as error:
        raise fault("damaged_image", " ".join(str(error).split()), file=name) from error


def tiff_pages(data: bytes, name: str) -> list[tuple[int, tuple[int, int]]]:
    """The frame and upright size of each page, and none unless it is a TIFF. A thumbnail is no page."""
    if data[:2] not in (b"II", b"MM"):
        return []
    with explained(name):
        frames = enumerate(ImageSequence.Iterator(Image.open(io.BytesIO(data), formats=FORMATS)))
        pages = (
            (at, each.size)
            for at, each in frames
            if not (at and each.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1)
        )
        return list(itertools.islice(pages, MAX_PAGES + 1))


def check_size(size: tuple[int, int], name: str) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise fault("too_many_pixels", MAX_PIXELS // 10**6, file=name)
    if 0 in size:
        raise InputError(f"{name}: the image has no pixels")


def as_viewed(image: Image.Image, may_change: bool = False) -> Image.Image:
    """Upright, 8-bit sRGB, with white behind transparent parts, and without metadata."""
    image = ImageOps.exif_transpose(image, in_place=may_change) or image
    profile = image.info.get("icc_profile")
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        image = Image.fromarray(to_8_bit(np.asarray(image)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    if profile and image.mode in ("RGB", "CMYK"):
        image = _to_srgb(image, profile)
    if image.mode != "RGB":
        image = image.convert("RGB")
    image.info = {}
    return image


def to_8_bit(pixels: np.ndarray) -> np.ndarray:
    """Unsigned 16-bit data spans its type. Other types have no fixed range, so the data decides."""
    if pixels.dtype.kind == "u" and pixels.dtype.itemsize == 2:
        return (pixels >> 8).astype(np.uint8)
    values = np.nan_to_num(pixels.astype(np.float32), posinf=0, neginf=0)
    top = values.max(initial=0)
    white = next((level for level in (1, 255, 65535) if top <= level), top)
    return (values.clip(0) * (255 / white)).round().astype(np.uint8)


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if image.mode == "RGB" and "sRGB" in ImageCms.getProfileDescription(source):
            return image
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (ImageCms.PyCMSError, OSError):
        log.debug("A damaged colour profile was ignored, as viewers do", exc_info=True)
        return image


def shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """No larger than this, and at least a pixel each way however thin it is."""
    scale = min(1.0, longest_side / max(image.size))
    return image.resize([max(1, round(side * scale)) for side in image.size], reducing_gap=2)


def reduced(image: Image.Image, least_pixels: int) -> Image.Image:
    """Smaller by a whole factor, which is quick."""
    factor = math.isqrt(image.width * image.height // least_pixels)
    return image.reduce(factor) if factor > 1 else image
