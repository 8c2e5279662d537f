"""Videos and animations as a stream of upright frames, and frames as a video with its sound."""

import functools
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageSequence

from agent_app.core.errors import unusable_file
from agent_app.media.decoding import FORMATS, as_viewed, check_size, explained

MAX_SECONDS = 30 * 60
_STILL_BRANDS = (b"hei", b"hev", b"mif", b"msf", b"avi")
_THUMBNAIL = (64, 64)
# In grey levels of the thumbnail: the most by which a still scene flickers, and the least on average for a cut.
_NOISE, _CUT = 10, 30
_LONGEST_GAP, _MOST_MISSING = 5.0, 1.5
_TICKS = Fraction(1, 1000)


class Frame(NamedTuple):
    seconds: float
    image: Callable[[], Image.Image]
    """Valid until the next frame is taken."""
    thumbnail: Callable[[], np.ndarray]


class Clip:
    def __init__(self, data: bytes, name: str, container: str | None) -> None:
        """`container` is FFmpeg's name for the format, and None for an animation, which Pillow reads."""
        self._data, self._name, self._container = data, name, container
        first = next(self.frames(), None)
        if first is None:
            raise unusable_file(name, "the file has no video")
        self.size = first.image().size
        check_size(self.size, name)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        import av

        try:
            # Left to guess the format, FFmpeg would follow a playlist to other files and hosts.
            with av.open(io.BytesIO(self._data), "r", self._container) as source:
                if not source.streams.video:
                    raise unusable_file(self._name, "the file has no video")
                self._check_length((source.duration or 0) / av.time_base)
                yield source
        except av.FFmpegError as error:
            raise unusable_file(self._name, "the video is truncated or damaged") from error

    def _check_length(self, seconds: float) -> None:
        if seconds > MAX_SECONDS:
            raise unusable_file(self._name, "longer than the limit of {} minutes", MAX_SECONDS // 60)

    def frames(self) -> Iterator[Frame]:
        for frame in self._decoded() if self._container else self._animated():
            self._check_length(frame.seconds)
            yield frame

    def _decoded(self) -> Iterator[Frame]:
        with self._opened() as source:
            stream, start = source.streams.best("video"), (source.start_time or 0) / 1e6
            stream.thread_type, seconds, gap = "AUTO", 0.0, 0.0
            for number, frame in enumerate(source.decode(stream)):
                before = seconds
                seconds = number / (stream.guessed_rate or 25) if frame.time is None else frame.time - start
                gap = max(gap, seconds - before)
                yield Frame(
                    round(float(seconds), 3),
                    functools.partial(_upright, frame),
                    lambda frame=frame: frame.reformat(*_THUMBNAIL, "gray", interpolation="AREA").to_ndarray(),  # type: ignore[misc]
                )
            # FFmpeg ends a file that was cut short without a word.
            length = float(stream.duration * stream.time_base) if stream.duration else _stated_length(stream, source)
            if length - seconds > gap + _MOST_MISSING:
                raise unusable_file(
                    self._name, "the video is truncated: it ends at {:.1f} s of {:.1f}", seconds, length
                )

    def _animated(self) -> Iterator[Frame]:
        with explained(self._name):
            image, seconds = Image.open(io.BytesIO(self._data), formats=FORMATS), 0.0
            check_size(image.size, self._name)
            for each in ImageSequence.Iterator(image):
                each.load()
                yield Frame(
                    round(seconds, 3),
                    lambda: as_viewed(image),
                    lambda: np.asarray(image.convert("L").resize(_THUMBNAIL)),
                )
                # Browsers show a frame that has no duration for a tenth of a second.
                seconds += (each.info.get("duration") or 100) / 1000

    def samples(self, rate: float) -> Iterator[tuple[float, Image.Image]]:
        """`rate` a second while anything moves, and seldom while nothing does. Also at each cut, and at the end."""
        taken_at, taken, before = -_LONGEST_GAP, np.zeros(0, np.int16), None
        for frame in self.frames():
            thumbnail, gap = frame.thumbnail().astype(np.int16), frame.seconds - taken_at
            is_cut = before is not None and np.abs(thumbnail - before).mean() > _CUT
            has_moved = not taken.size or np.abs(thumbnail - taken).max() > _NOISE
            if gap >= _LONGEST_GAP or is_cut or (has_moved and gap >= 1 / rate - 0.01):
                taken_at, taken = frame.seconds, thumbnail
                yield frame.seconds, frame.image()
            before = thumbnail
        if has_moved and taken_at != frame.seconds:
            yield frame.seconds, frame.image()

    def at(self, seconds: float) -> Image.Image:
        return next(frame for frame in self.frames() if frame.seconds >= seconds).image()

    def with_frames(self, frames: Iterable[tuple[float, Image.Image]]) -> bytes:
        """An MP4 of these frames and this clip's sound. Nothing else of the file goes with it, such as its place."""
        import av

        with av.open(file := io.BytesIO(), "w", "mp4") as target, ExitStack() as stack:
            video = target.add_stream("libx264", options={"preset": "veryfast", "crf": "20"})
            # H.264 halves the colours each way, so it needs even sides.
            video.width, video.height = (side + side % 2 for side in self.size)
            video.pix_fmt, video.codec_context.time_base = "yuv420p", _TICKS
            source = stack.enter_context(self._opened()) if self._container else None
            sound = source and source.streams.best("audio")
            audio = sound and target.add_stream("aac", rate=sound.rate)
            tick = -1
            for seconds, image in frames:
                frame = av.VideoFrame.from_image(image)
                tick = frame.pts = max(tick + 1, round(seconds / _TICKS))
                frame.time_base = _TICKS
                target.mux(video.encode(frame))
            target.mux(video.encode())
            if source and audio:
                for chunk in source.decode(sound):
                    chunk.pts = None
                    target.mux(audio.encode(chunk))
                target.mux(audio.encode())
        return file.getvalue()


def _upright(frame: Any) -> Image.Image:
    image: Image.Image = frame.to_image()
    return image.rotate(frame.rotation, expand=True) if frame.rotation else image


def _stated_length(stream: Any, source: Any) -> float:
    """Matroska gives a stream's own as a tag. The file's may be that of a longer sound track."""
    hours, _, rest = stream.metadata.get("DURATION", "").partition(":")
    minutes, _, seconds = rest.partition(":")
    try:
        return 3600 * int(hours) + 60 * int(minutes) + float(seconds)
    except ValueError:
        return 0 if source.streams.audio else (source.duration or 0) / 1e6


def clip_of(data: bytes, name: str) -> Clip | None:
    """The video or animation in these bytes, or None for a still. A camera's second JPEG is no frame."""
    if data[4:8] in (b"moov", b"mdat", b"wide") or (data[4:8] == b"ftyp" and data[8:11] not in _STILL_BRANDS):
        return Clip(data, name, "mov")
    if data[:4] == b"\x1aE\xdf\xa3" or data[8:12] == b"AVI ":
        return Clip(data, name, "avi" if data[8:12] == b"AVI " else "matroska")
    if not data or data[:2] == b"\xff\xd8":
        return None
    with explained(name):
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        is_animated = image.format in ("GIF", "PNG", "WEBP", "AVIF") and getattr(image, "is_animated", False)
    return Clip(data, name, None) if is_animated else None
