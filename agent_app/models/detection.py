"""The detector with a fixed set of classes, and what all detectors share."""

import json
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.media.decoding import reduced
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.loading import weights
from agent_app.models.openvino.runtime import converted, fetch_to_convert
from agent_app.models.worker import Worker

if TYPE_CHECKING:
    from agent_app.models.pytorch.phrase_detection import PhraseDetector
    from agent_app.models.pytorch.runtime import FixedBatches

# Below any threshold that a profile would set, so that one pass serves them all.
LOWEST_SCORE = 0.1
# Every pair of them is compared.
_MOST_CANDIDATES = 3000
_CARD_PASS = 8
_SHAPES = (1 / 4, 9 / 16, 3 / 4, 1, 4 / 3, 16 / 9, 4)
_TO_CORNERS = np.array([(1, 0, 1, 0), (0, 1, 0, 1), (-0.5, 0, 0.5, 0), (0, -0.5, 0, 0.5)])
# DETR-style models now and then give one object two boxes.
_SAME_OBJECT_IOU = 0.5
_STRIDE, _FRAME_SHARE = 32, 0.45
# COCO reserved these ids and never annotated them. Configs name them, but no model trained on COCO can find them.
_NEVER_ANNOTATED = {12: "street sign", 26: "hat", 29: "shoe", 30: "eye glasses", 45: "plate"}
_NEVER_ANNOTATED |= {66: "mirror", 68: "window", 69: "desk", 71: "door", 83: "blender", 91: "hair brush"}


class Scalable(NamedTuple):
    pixels: np.ndarray
    size: tuple[int, int]
    """What the model is to see. A card does the scaling itself."""


class Detector:
    def __init__(
        self, context: CallContext, name: str, device: str, pixels: int | None = None, may_convert: bool = True
    ) -> None:
        may_convert = may_convert and not is_cuda(device)
        folder = fetch_to_convert(context, name, may_convert)
        config = json.loads((folder / "config.json").read_bytes())
        names = {int(number): label for number, label in config["id2label"].items()}
        self.labels = frozenset(label for _, label in names.items() - _NEVER_ANNOTATED.items()) - {"N/A"}
        self._names = {number: label for number, label in names.items() if label in self.labels}
        # Tracing another architecture could silently fix the size of its input.
        network = (
            converted(context, "detector", name, folder) if may_convert and config["model_type"] == "detr" else None
        )
        self._pixels, self._size, self._kept = pixels, {}, kept_as_json(f"boxes {name} {pixels}", list[Box])
        self.on_card: FixedBatches | None = None
        if network is None or pixels is None:
            with weights(context, name):
                from transformers import AutoImageProcessor

                from agent_app.models.pytorch import runtime
                from agent_app.models.pytorch.networks import DetectionNetwork

                self._size = {
                    key: side for key, side in dict(AutoImageProcessor.from_pretrained(folder).size).items() if side
                }
                if is_cuda(device):
                    self.on_card = runtime.FixedBatches(DetectionNetwork(folder), device, _CARD_PASS)
                else:
                    network = network or runtime.on_pytorch(DetectionNetwork(folder), device)
        self._network = network
        self.worker = Worker(self.look_at_all, batch_size=8 * _CARD_PASS if self.on_card else 1)

    def detect(self, context: CallContext, picture: Picture) -> list[Box]:
        """Decoding and NMS happen on the caller's thread, while the model is busy with other pictures."""
        return picture.remember(
            self, lambda: self._boxes(*self.worker(context, self.prepared(picture)), picture), self._kept
        )

    def prepared(self, picture: Picture) -> Scalable:
        size = self._input_size(picture)
        image = picture.at_least(max(size))
        if self.on_card:
            return Scalable(np.array(reduced(image, 2 * size[0] * size[1])), size)
        return Scalable(np.array(image.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)), size)

    def _input_size(self, picture: Picture) -> tuple[int, int]:
        own, shape = self._size, min(max(picture.size[0] / picture.size[1], 1 / 8), 8)
        # Some models take one size only.
        if "width" in own:
            return own["width"], own["height"]
        shape = nearest_shape(shape) if self.on_card else shape
        if not self._pixels:
            return fitted(shape, own)
        # The same work for any shape, and few distinct shapes, each of which costs a runtime some setting up.
        # A video's frames come several a second, and one makes up for what another misses.
        pixels = self._pixels * (1 if picture.seconds is None else _FRAME_SHARE)
        width, height = (round((pixels * ratio) ** 0.5 / _STRIDE) * _STRIDE for ratio in (shape, 1 / shape))
        return width, height

    def look_at_all(self, images: list[Scalable]) -> list[tuple[np.ndarray, np.ndarray]]:
        if card := self.on_card:
            return by_groups(images, lambda each: each.size, lambda size, group: card([x.pixels for x in group], size))
        assert self._network
        return [(scores[0], places[0]) for scores, places in (self._network(each.pixels[None]) for each in images)]

    def _boxes(self, scores: np.ndarray, places: np.ndarray, picture: Picture) -> list[Box]:
        best = scores.max(axis=1)
        likely = np.flatnonzero(best >= LOWEST_SCORE)
        labels = [self._names.get(number, "") for number in scores[likely].argmax(axis=1).tolist()]
        return [box for box in nms(corners_of(places[likely], picture), best[likely], labels, picture) if box.label]


def load_phrase_detector(context: CallContext, name: str, device: str) -> "PhraseDetector":
    """PyTorch is imported only once the weights are there."""
    with weights(context, name):
        from agent_app.models.pytorch.phrase_detection import PhraseDetector

    return PhraseDetector(context, name, device)


def nearest_shape(shape: float) -> float:
    """Of width over height. A card has a recorded graph for each, and no picture is padded."""
    return min(_SHAPES, key=lambda each: abs(math.log(each / shape)))


def fitted(shape: float, edges: Mapping[str, int]) -> tuple[int, int]:
    """The size that a processor with these limits gives a picture of this shape."""
    shorter = min(edges["shortest_edge"], edges.get("longest_edge", 1333) / max(shape, 1 / shape))
    return max(_STRIDE, round(shorter * max(shape, 1))), max(_STRIDE, round(shorter / min(shape, 1)))


def corners_of(places: np.ndarray, picture: Picture) -> np.ndarray:
    """Boxes' corners in pixels, from centres and sizes that are shares of the picture."""
    return places @ _TO_CORNERS * (picture.size * 2)


def by_groups[Item, Key: Hashable, Outcome](
    items: Sequence[Item], key: Callable[[Item], Key], run: Callable[[Key, list[Item]], Sequence[Outcome]]
) -> list[Outcome]:
    """Items of one key are run together. The outcomes keep the items' order."""
    keys = list(map(key, items))
    outcomes = {one: iter(run(one, [x for x, its in zip(items, keys, strict=True) if its == one])) for one in set(keys)}
    return [next(outcomes[each]) for each in keys]


def nms(
    corners: np.ndarray, scores: np.ndarray, labels: Sequence[str], picture: Picture, iou: float = _SAME_OBJECT_IOU
) -> list[Box]:
    """Non-maximum suppression: one box for each object, the best first, clipped to the picture."""
    order = np.argsort(-scores)[: min(_MOST_CANDIDATES, np.count_nonzero(scores >= LOWEST_SCORE))]
    edges, names = corners[order].clip(0, picture.size * 2).round(), [labels[index] for index in order.tolist()]
    starts, ends, kinds = edges[:, :2], edges[:, 2:], np.array(list(map(hash, names)))
    areas = (ends - starts).clip(1).prod(1)
    shared = (np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)).clip(0).prod(2)
    is_same = (kinds[:, None] == kinds) & (shared > iou * (areas[:, None] + areas - shared))
    is_dropped, boxes = np.zeros(len(order), bool), []
    for at, (label, score, box) in enumerate(
        zip(names, scores[order].tolist(), edges.astype(int).tolist(), strict=True)
    ):
        if not is_dropped[at]:
            boxes.append(Box(label=label, score=round(score, 3), box=box))
            is_dropped |= is_same[at]
    return boxes
