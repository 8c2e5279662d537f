"""Find and read printed text with RapidOCR, whose weights come in its wheel."""

import os

import numpy as np
from PIL import Image, ImageOps

from agent_app.images.picture import Picture
from agent_app.models.worker import Worker
from agent_app.results import Box

_LONGEST_SIDE = 2000


class TextReader:
    def __init__(self, name: str) -> None:
        # ONNX Runtime's builds report to Microsoft unless this is set before they load.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        from rapidocr import RapidOCR

        self._engine = RapidOCR(params={"Global.log_level": "critical"})
        self._worker = Worker.one_by_one(self._read)

    def read(self, picture: Picture) -> list[Box]:
        """A box for each piece of text, which is its label."""
        return picture.remember(self, lambda: self._worker(picture))

    def _read(self, picture: Picture) -> list[Box]:
        image = picture.at_least(_LONGEST_SIDE)
        if max(image.size) > _LONGEST_SIDE:
            shrink = _LONGEST_SIDE / max(image.size)
            size = (max(1, round(image.width * shrink)), max(1, round(image.height * shrink)))
            image = image.resize(size, Image.Resampling.BILINEAR)
        scale = np.divide(picture.size, image.size)
        # The engine enlarges the shorter side to 736 pixels, which would make a thin strip enormous.
        least = max(32, max(image.size) // 4)
        padded = ImageOps.expand(image, (0, 0, max(0, least - image.width), max(0, least - image.height)), "white")
        found = self._engine(np.ascontiguousarray(np.asarray(padded)[..., ::-1]))
        if not getattr(found, "txts", None):
            return []
        boxes = []
        for outline, text, score in zip(found.boxes, found.txts, found.scores, strict=True):  # type: ignore[union-attr, arg-type]
            points = (outline * scale).clip(0, picture.size).round().astype(int)
            corners = [*points.min(axis=0).tolist(), *points.max(axis=0).tolist()]
            boxes.append(Box(label=text.strip(), score=round(float(score), 3), box=corners, is_text=True))
        return boxes
