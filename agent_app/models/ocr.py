"""Find and read printed text with RapidOCR, whose weights come in its wheel."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from pathlib import Path

import numpy as np
from cachetools import cached
from PIL import Image

from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.documents.layout import Line
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.openvino.line_reader import LineReader, as_input
from agent_app.models.openvino.runtime import compile_model
from agent_app.models.worker import Worker

# Text is found on a small copy of the page, and read from a large one.
_READ_SIDE, _FIND_PIXELS, _MOST_FIND_PIXELS = 2400, 300_000, 4_000_000
_LEAST_LINE_HEIGHT, _LONGEST_FIND_SIDE = 13, 16_384
_LIKE_TEXT, _MOST_UNCLAIMED = 0.3, 0.05
_PAGE_SHAPE, _MOST_PAGES = 2.5, 4


class TextReader:
    def __init__(self, context: CallContext, name: str) -> None:
        import rapidocr
        from rapidocr.ch_ppocr_det.utils import DBPostProcess

        models = Path(rapidocr.__file__).with_name("models")
        finder, reader = (max(models.glob(f"*_{part}*.onnx")) for part in ("det", "rec"))
        self._outlines = DBPostProcess(
            thresh=_LIKE_TEXT, box_thresh=0.5, unclip_ratio=1.6, use_dilation=True, max_candidates=10_000
        )
        self._finder, self._reader = compile_model(finder), LineReader(context, name, reader)
        # A line is too little work to share between cores, so each core takes lines of its own.
        cores = os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(min(16, cores), "agent-app-ocr")
        self._kept = kept_as_json(f"text {finder.name} {reader.name}", list[Line])
        # While one page's outlines are traced on a single core, the others work on further pages.
        self._workers = [Worker.one_by_one(self._read) for _ in range(min(6, 1 + cores // 2))]

    def read(self, context: CallContext, picture: Picture) -> list[Line]:
        """Everything that looks like print, however badly it was read."""
        return picture.remember(self, lambda: min(self._workers, key=attrgetter("load"))(context, picture), self._kept)

    def _read(self, picture: Picture) -> list[Line]:
        longest_side = round(_READ_SIDE * _pages_in(picture.size))
        image = picture.at_least(longest_side)
        image = image.reduce(max(1, max(image.size) // longest_side))
        outlines = self._find(image)
        if not len(outlines):
            return []
        pixels = np.asarray(image)
        # The lines that tell which way the page lies are not read a second time.
        recognise = cached({}, key=np.ndarray.tobytes)(lambda outline: self._reader.read(_cut_out(pixels, outline)))
        outlines = np.roll(outlines, -self._turns(recognise, outlines), axis=1)
        # The longest go first, so that the cores finish together.
        outlines = outlines[np.argsort(-_sides(outlines)[:, 0])]
        # The direction in which the longest lines run is the page's horizontal.
        across = np.median(outlines[:15, 1] - outlines[:15, 0], axis=0)
        across /= np.hypot(*across) or 1
        lines = []
        for outline, (text, score) in zip(outlines, self._pool.map(recognise, outlines), strict=True):
            points = (outline * np.divide(picture.size, image.size)).clip(0, picture.size).round().astype(int)
            corners = [*points.min(axis=0).tolist(), *points.max(axis=0).tolist()]
            on_page = outline @ np.array([across, (-across[1], across[0])]).T
            place = (*on_page.min(axis=0).tolist(), *on_page.max(axis=0).tolist())
            lines.append(Line(Box(label=text.strip(), score=round(score, 3), box=corners, is_text=True), place))
        return sorted(lines, key=lambda line: line.place[1])

    def _find(self, image: Image.Image) -> np.ndarray:
        """Four corners for each piece of text. Where the text turns out small, the page is searched again, larger."""
        pages = min(_pages_in(image.size), _MOST_PAGES)
        area = image.width * image.height / pages
        scale = min(3.0, (_FIND_PIXELS / area) ** 0.5)
        outlines, unclaimed = self._find_at(image, scale)
        # Text that is far too small gives smudges, and no outlines to measure.
        height = np.percentile(_sides(outlines).min(axis=1), 25) * scale if len(outlines) else 0
        if not height or unclaimed * pages > _MOST_UNCLAIMED:
            height = _LEAST_LINE_HEIGHT / 2
        larger = min(scale * 1.25 * _LEAST_LINE_HEIGHT / height, (_MOST_FIND_PIXELS / pages / area) ** 0.5, 2.0)
        return self._find_at(image, larger)[0] if larger > 1.25 * scale else outlines

    def _find_at(self, image: Image.Image, scale: float) -> tuple[np.ndarray, float]:
        """The outlines, and the share of what looks like text that is in none of them."""
        import cv2

        size = [min(_LONGEST_FIND_SIDE, max(32, round(side * scale / 32) * 32)) for side in image.size]
        [chances] = self._finder(as_input(np.asarray(image.resize(size, Image.Resampling.BILINEAR))))
        outlines = np.reshape(self._outlines(chances, image.size[::-1])[0], (-1, 4, 2)).astype(np.float32)
        text = (chances[0, 0] > _LIKE_TEXT).astype(np.uint8)
        amount = text.sum()
        for outline in outlines * np.divide(size, image.size):
            cv2.fillConvexPoly(text, outline.astype(np.int32), (0,))
        return outlines, text.sum() / max(1, amount)

    def _turns(self, recognise: Callable[[np.ndarray], tuple[str, float]], outlines: np.ndarray) -> int:
        """By how many quarter turns the page lies: the way in which a few of its lines read most surely."""
        sides = _sides(outlines)
        is_sideways = sides[:, 1].sum() > sides[:, 0].sum()
        shapes = sides[:, int(is_sideways)] / sides.min(axis=1).clip(1)
        samples = outlines[np.argsort(np.abs(shapes - 5))[:4]]
        scores = {}
        for turns in (1, 3, 0) if is_sideways else (0, 2):
            readings = self._pool.map(recognise, np.roll(samples, -turns, axis=1))
            scores[turns] = np.mean([score for _, score in readings])
            if scores[turns] >= 0.9:
                break
        return max(scores, key=lambda turns: scores[turns] + 0.03 * (turns == 0))


def _pages_in(size: tuple[int, int]) -> float:
    """A long receipt or screenshot needs the pixels of several pages, or its text shrinks away."""
    return max(1.0, max(size) / min(size) / _PAGE_SHAPE)


def _sides(outlines: np.ndarray) -> np.ndarray:
    """The width and height of each."""
    return np.linalg.norm(outlines[:, [1, 3]] - outlines[:, :1], axis=2)


def _cut_out(pixels: np.ndarray, outline: np.ndarray) -> Image.Image:
    """The line, laid level."""
    import cv2

    width, height = _sides(outline[None])[0].round().astype(int).clip(2).tolist()
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    warp = cv2.getPerspectiveTransform(outline, square)
    line = cv2.warpPerspective(pixels, warp, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    # Chinese may run down the page.
    return Image.fromarray(np.rot90(line) if height >= 2.5 * width else line)
