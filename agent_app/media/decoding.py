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

from agent_app.core.errors import InputError, unusable_file

MAX_PIXELS, MAX_PAGES = 250_000_000, 1000
_STRIP_PIXELS = 16_000_000
_COMMON, _VIDEOS = "JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF, BMP", "MP4, MOV, WebM, MKV, AVI"
# Pillow reads more, but EPS would start Ghostscript on a stranger's file.
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP", "JPEG2000", "PPM", "ICO")

pi_heif.register_heif_opener()
# Pillow's own limit is process-wide and would refuse a 200-megapixel phone photo.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)

log = logging.getLogger(__name__)


def decode(
    data: bytes, name: str, shortest_side: int | None = None, frame: int = 0, least_pixels: int | None = None
) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels and the full upright size. A JPEG is decoded smaller, down to `shortest_side`, for speed.

    With `least_pixels`, any picture is made smaller by a whole factor, down to that area.
    """
    if not data:
        raise unusable_file(name, "the file is empty")
    with explained(name):
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        if frame:
            image.seek(frame)
        check_size(image.size, name)
        stored_size = image.size
        if shortest_side:
            image.draft(None, (shortest_side, shortest_side))
        is_drafted = image.size != stored_size
        is_sideways = is_drafted and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        ImageOps.exif_transpose(image, in_place=True)
        size = image.size if not is_drafted else stored_size[::-1] if is_sideways else stored_size
        return _in_strips(image, math.isqrt(image.width * image.height // least_pixels) if least_pixels else 1), size


def _in_strips(image: Image.Image, factor: int) -> Image.Image:
    """As viewed, and reduced. Whole, each step on the way would take another gigabyte for the largest pictures."""
    factor = max(1, factor)
    rows = max(1, _STRIP_PIXELS // image.width // factor) * factor
    if image.mode == "RGB" and not image.has_transparency_data:
        return _in_srgb(image.reduce(factor))
    # The range of these modes depends on all their pixels.
    if image.height <= rows or image.mode in ("I", "F"):
        return _in_srgb(image).reduce(factor)
    whole = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, rows):
        strip = _in_srgb(image.crop((0, top, image.width, min(top + rows, image.height))))
        whole.paste(strip.reduce(factor), (0, top // factor))
    return whole


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn the many ways in which a decoder fails into one clear line."""
    try:
        yield
    except InputError:
        raise
    except UnidentifiedImageError as error:
        raise unusable_file(
            name, "not an image that can be read ({}), nor a PDF or a video ({})", _COMMON, _VIDEOS
        ) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise unusable_file(name, "more than the limit of {} megapixels", MAX_PIXELS // 10**6) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, IndexError, struct.error) as error:
        raise unusable_file(name, "the image is truncated or damaged ({})", " ".join(str(error).split())) from error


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
        raise unusable_file(name, "more than the limit of {} megapixels", MAX_PIXELS // 10**6)
    if 0 in size:
        raise unusable_file(name, "the image has no pixels")


def as_viewed(image: Image.Image) -> Image.Image:
    """The image upright, in 8-bit sRGB, with white behind transparent parts, and without metadata."""
    return _in_srgb(ImageOps.exif_transpose(image))


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        image = Image.fromarray(to_8_bit(np.asarray(image)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    if profile and image.mode in ("RGB", "CMYK"):
        image = _with_profile(image, profile)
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


def _with_profile(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if image.mode == "RGB" and "sRGB" in ImageCms.getProfileDescription(source):
            return image
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (ImageCms.PyCMSError, OSError):
        log.debug("A damaged colour profile was ignored, as viewers do", exc_info=True)
        return image


def shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """The image scaled down to this side. It keeps at least a pixel each way, however thin it is."""
    scale = min(1.0, longest_side / max(image.size))
    return image.resize([max(1, round(side * scale)) for side in image.size], reducing_gap=2)


def reduced(image: Image.Image, least_pixels: int) -> Image.Image:
    """The image made smaller by a whole factor, which is quick."""
    factor = math.isqrt(image.width * image.height // least_pixels)
    return image.reduce(factor) if factor > 1 else image
