"""A picture from any source, known by its content."""

import functools
import hashlib
import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from agent_app.core.errors import InputError, unusable_file
from agent_app.core.results import Box
from agent_app.core.text import well_formed
from agent_app.media import pdf
from agent_app.media.decoding import (
    MAX_PAGES,
    as_viewed,
    check_size,
    decode,
    explained,
    tiff_pages,
    to_8_bit,
)
from agent_app.media.index import Index, Kept
from agent_app.media.memory import remembered
from agent_app.media.video import Clip, clip_of

MAX_FILE_BYTES = 1 << 30
# No less than the detectors look at.
PREVIEW_SIDE = 720
# No less than any model looks at.
_KEPT_PIXELS = 2400**2

Corners = tuple[int, int, int, int]

# The names of pictures that came from no file.
UNNAMED = ("bytes", "PIL image", "array")


class Picture:
    """Upright RGB pixels. `preview` may be smaller than `size`; `full()` never is. A document shows its first page."""

    page_number: int | None = None
    """Set on a page of a document."""
    seconds: float | None = None
    """Set on a frame of a video."""
    index: Index | None = None
    may_compute = True
    """If not, a result that the index lacks raises NotIndexed."""
    has_more_frames = False
    """True of a PIL image with further frames, which are not read."""

    def __init__(self, source: bytes | Image.Image, name: str) -> None:
        self.name = name
        if isinstance(source, bytes):
            self.encoded: bytes | None = source
            if self.page_count > MAX_PAGES:
                raise unusable_file(name, "more than the limit of {} pages", MAX_PAGES)
            if self.is_document:
                self.size = self._pages[0][1]
            elif self.clip:
                self.size = self.clip.size
            else:
                self.preview, self.size = _preview(source, name)
        else:
            check_size(source.size, name)
            self.has_more_frames = getattr(source, "is_animated", False) and source.format != "MPO"
            with explained(name):
                self.preview = as_viewed(source)
            self.encoded, self.size = None, self.preview.size

    @functools.cached_property
    def digest(self) -> str:
        """Worked out on demand, since most pictures that tools make are never looked at again."""
        return hashlib.sha256(self.encoded or repr(self.size).encode() + self.preview.tobytes()).hexdigest()

    @functools.cached_property
    def preview(self) -> Image.Image:
        """A page with a text layer may never need its pixels."""
        assert self.encoded is not None
        if self.clip:
            return self.clip.at(0)
        return self.page(1).preview if self.is_document else _preview(self.encoded, self.name)[0]

    @property
    def is_pdf(self) -> bool:
        return self.encoded is not None and pdf.is_pdf(self.encoded)

    @functools.cached_property
    def is_document(self) -> bool:
        return self.is_pdf or self.page_count > 1

    @property
    def page_count(self) -> int:
        return max(1, len(self._pages))

    @functools.cached_property
    def _pages(self) -> list[tuple[int, tuple[int, int]]]:
        data = self.encoded or b""
        return list(enumerate(pdf.page_sizes(data, self.name))) if self.is_pdf else tiff_pages(data, self.name)

    def page(self, number: int) -> "Picture":
        """Counted from 1. Nothing of it is kept, so that a long document takes no more memory than a short one."""
        return _Page(self, number, *self._pages[number - 1]) if self.is_document else self

    def pages(self) -> Iterator["Picture"]:
        return map(self.page, range(1, self.page_count + 1))

    def text_layer(self) -> pdf.TextLayer | None:
        return None

    @functools.cached_property
    def clip(self) -> Clip | None:
        return None if self.encoded is None or self.is_document else clip_of(self.encoded, self.name)

    @functools.cached_property
    def is_video(self) -> bool:
        return self.clip is not None

    def frames(self, rate: float) -> Iterator["Picture"]:
        """Samples of a video, at most about `rate` a second."""
        for seconds, image in self.clip.samples(rate) if self.clip else ():
            frame = Picture(image, self.name)
            frame.seconds, frame.digest, frame.index = seconds, f"{self.digest} at {seconds}", self.index
            yield frame

    def showing(self, box: Box) -> "Picture":
        """The page or frame that it was found in."""
        if self.clip and box.seconds is not None:
            return Picture(self.clip.at(box.seconds), self.name)
        return self.page(box.page or 1)

    def full(self) -> Image.Image:
        return self.at_least(max(self.size))

    def at_least(self, longest_side: int) -> Image.Image:
        """The cheapest pixels whose longer side has this length, or all that there are."""
        if self.is_document:
            return self.page(1).at_least(longest_side)
        if self.encoded is None or self.is_video or max(self.preview.size) >= min(longest_side, max(self.size)):
            return self.preview
        return decode(self.encoded, self.name, -(-longest_side * min(self.size) // max(self.size)))[0]

    def crop(self, corners: Corners) -> "Picture":
        return _Part(self, corners)

    def crops(self, regions: Sequence[Corners], longest_side: int) -> list[Image.Image]:
        """Cut the regions from one decoding, which is large enough for the smallest to have this side."""
        smallest = min(max(right - left, bottom - top) for left, top, right, bottom in regions)
        whole = self.at_least(-(-longest_side * max(self.size) // smallest))
        scaled = ([round(edge * whole.width / self.size[0]) for edge in corners] for corners in regions)
        return [whole.crop((x1, y1, max(x2, x1 + 1), max(y2, y1 + 1))) for x1, y1, x2, y2 in scaled]

    def remember[T](self, key: Hashable, compute: Callable[[], T], kept: Kept[T] | None = None) -> T:
        """Work a model's result out once for this picture, however many steps or questions need it."""
        if self.index and kept:
            return self.index.recall(
                self.digest, kept, (lambda: self.remember(key, compute)) if self.may_compute else None
            )
        return remembered((self.digest, key), compute)


class StoredPicture(Picture):
    """A picture of an earlier turn. Its file is read only if a tool needs the pixels."""

    def __init__(self, path: Path, name: str, digest: str, size: tuple[int, int]) -> None:
        self._file: str | Path = path
        self.name, self.digest, self.size = name, digest, size

    @functools.cached_property
    def encoded(self) -> bytes:  # type: ignore[override]
        return read_image_file(Path(self._file))


class _Page(Picture):
    def __init__(self, document: Picture, number: int, frame: int, size: tuple[int, int]) -> None:
        self._data, self._frame, self.page_number = document.encoded or b"", frame, number
        self.index, self.may_compute = document.index, document.may_compute
        self.name, self.encoded, self.digest, self.size = document.name, None, f"{document.digest} page {number}", size

    @property
    def preview(self) -> Image.Image:
        return self.at_least(PREVIEW_SIDE)

    def at_least(self, longest_side: int) -> Image.Image:
        if not pdf.is_pdf(self._data):
            return decode(self._data, self.name, frame=self._frame)[0]
        scale = min(1, longest_side / max(self.size))
        width, height = (max(1, round(side * scale)) for side in self.size)
        return pdf.render(self._data, self.name, self._frame, (width, height))

    def text_layer(self) -> pdf.TextLayer | None:
        return pdf.text_layer(self._data, self.name, self._frame) if pdf.is_pdf(self._data) else None


class _Part(Picture):
    """A region, for which no more of the whole is decoded than its use needs."""

    def __init__(self, whole: Picture, corners: Corners) -> None:
        self._whole, self._corners = whole, corners
        self.index, self.may_compute = whole.index, whole.may_compute
        self.name, self.encoded, self.digest = whole.name, None, f"{whole.digest} {corners}"
        self.size = (corners[2] - corners[0], corners[3] - corners[1])

    @property
    def preview(self) -> Image.Image:
        return self.at_least(PREVIEW_SIDE // 2)

    def at_least(self, longest_side: int) -> Image.Image:
        return self._whole.crops([self._corners], longest_side)[0]


ImageSource = str | os.PathLike[str] | bytes | Image.Image | np.ndarray | Picture


def load_picture(source: ImageSource) -> Picture:
    if isinstance(source, Picture):
        return source
    if isinstance(source, str | os.PathLike):
        return Picture(read_image_file(Path(source).expanduser()), well_formed(os.fspath(source)))
    if isinstance(source, bytes | bytearray | memoryview):
        return Picture(bytes(source), "bytes")
    if isinstance(source, Image.Image):
        return Picture(source, "PIL image")
    if isinstance(source, np.ndarray):
        return Picture(_from_array(source), "array")
    raise InputError(f"an image is a path, bytes, a PIL image or an array, not {type(source).__name__}")


def _preview(data: bytes, name: str) -> tuple[Image.Image, tuple[int, int]]:
    """Only JPEG decodes smaller. Kept whole, a question's other pictures could fill the memory from tiny files."""
    return decode(data, name, PREVIEW_SIDE, least_pixels=_KEPT_PIXELS)


def read_image_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise unusable_file(path, "larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _from_array(array: np.ndarray) -> Image.Image:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.dtype.kind not in "buif" or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise InputError(f"an array must hold numbers as height x width [x 3 or 4], not {array.dtype} {array.shape}")
    check_size((array.shape[1], array.shape[0]), "array")
    return Image.fromarray(array if array.dtype == np.uint8 else to_8_bit(array))
