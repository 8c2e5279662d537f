"""Object detectors: one with a fixed set of classes, one that takes any English phrase."""

import json
from collections.abc import Sequence

import numpy as np
from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.loading import fetch, weights
from agent_app.models.openvino.runtime import converted
from agent_app.models.pytorch.residency import Resident
from agent_app.models.pytorch.runtime import on_pytorch
from agent_app.models.worker import Worker

# Below any threshold that a profile would set, so that one pass serves them all.
_LOWEST_SCORE = 0.1
# DETR-style models now and then give one object two boxes.
_SAME_OBJECT_IOU = 0.5
_STRIDE, _FRAME_SHARE = 32, 0.45
# COCO reserved these ids and never annotated them. Configs name them, but no model trained on COCO can find them.
_NEVER_ANNOTATED = {12: "street sign", 26: "hat", 29: "shoe", 30: "eye glasses", 45: "plate"}
_NEVER_ANNOTATED |= {66: "mirror", 68: "window", 69: "desk", 71: "door", 83: "blender", 91: "hair brush"}


class Detector:
    def __init__(
        self, context: CallContext, name: str, device: str, pixels: int | None = None, may_convert: bool = True
    ) -> None:
        folder = fetch(context, name)
        config = json.loads((folder / "config.json").read_bytes())
        self._names = {int(number): label for number, label in config["id2label"].items()}
        self.labels = frozenset(label for _, label in self._names.items() - _NEVER_ANNOTATED.items()) - {"N/A"}
        # Tracing another architecture could silently fix the size of its input.
        is_convertible = may_convert and config["model_type"] == "detr" and not is_cuda(device)
        network = converted(context, "detector", name, folder) if is_convertible else None
        self._pixels, self._size, self._kept = pixels, {}, kept_as_json(f"boxes {name} {pixels}", list[Box])
        if network is None or pixels is None:
            with weights(context, name):
                from transformers import AutoImageProcessor

                from agent_app.models.pytorch.networks import DetectionNetwork

                self._size = {
                    key: side for key, side in dict(AutoImageProcessor.from_pretrained(folder).size).items() if side
                }
                network = network or on_pytorch(DetectionNetwork(folder), device)
        self._network = network
        self.worker = Worker(self.look_at_all, batch_size=16 if is_cuda(device) else 1)

    def detect(self, context: CallContext, picture: Picture) -> list[Box]:
        """Resizing and NMS happen on the caller's thread, while the model is busy with other pictures."""
        return picture.remember(
            self, lambda: self._boxes(*self.worker(context, self.prepared(picture)), picture), self._kept
        )

    def prepared(self, picture: Picture) -> np.ndarray:
        (width, height), own = picture.size, self._size
        # Some models take one size only.
        if self._pixels and "width" not in own:
            # The same work for any shape, and few distinct shapes, each of which costs a runtime some setting up.
            shape = min(max(width / height, 1 / 8), 8)
            # A video's frames come several a second, and one makes up for what another misses.
            pixels = self._pixels * (1 if picture.seconds is None else _FRAME_SHARE)
            size = [round((pixels * ratio) ** 0.5 / _STRIDE) * _STRIDE for ratio in (shape, 1 / shape)]
        elif "width" in own:
            size = [own["width"], own["height"]]
        else:
            scale = min(own["shortest_edge"] / min(width, height), own.get("longest_edge", 1333) / max(width, height))
            size = [max(_STRIDE, round(side * scale)) for side in (width, height)]
        return np.array(picture.at_least(max(size)).resize(size, Image.Resampling.BILINEAR, reducing_gap=2))

    def look_at_all(self, images: list[np.ndarray]) -> list[tuple[np.ndarray, np.ndarray]]:
        if len({image.shape for image in images}) == 1:
            return list(zip(*self._network(np.stack(images)), strict=True))
        batch = np.zeros((len(images), *np.max([image.shape for image in images], axis=0)), np.uint8)
        mask = np.zeros(batch.shape[:3], bool)
        for index, image in enumerate(images):
            batch[index, : image.shape[0], : image.shape[1]], mask[index, : image.shape[0], : image.shape[1]] = (
                image,
                True,
            )
        return list(zip(*self._network(batch, mask), strict=True))

    def _boxes(self, scores: np.ndarray, places: np.ndarray, picture: Picture) -> list[Box]:
        centres, halves = places[:, :2], places[:, 2:] / 2
        corners = np.hstack([centres - halves, centres + halves]) * (picture.size * 2)
        labels = [self._names.get(number, "N/A") for number in scores.argmax(axis=1).tolist()]
        return [box for box in nms(corners, scores.max(axis=1), labels, picture) if box.label in self.labels]


class PhraseDetector:
    """Grounding DINO and its descendants, such as LLMDet."""

    def __init__(self, context: CallContext, name: str, device: str) -> None:
        with weights(context, name) as folder:
            from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

            self._processor = AutoProcessor.from_pretrained(folder)
            self._model = AutoModelForZeroShotObjectDetection.from_pretrained(folder, dtype="float32")
        self._name, self._resident = name, Resident(self._model, device)
        self._worker = Worker.one_by_one(self._detect)

    def detect(self, context: CallContext, picture: Picture, phrase: str) -> list[Box]:
        kept = kept_as_json(f"boxes {self._name} {phrase}", list[Box])
        return picture.remember((self, phrase), lambda: self._worker(context, (picture, phrase)), kept)

    def _detect(self, request: tuple[Picture, str]) -> list[Box]:
        picture, phrase = request
        # These models were trained on lower-case phrases, each closed by a full stop.
        text = phrase.lower().replace(".", " ") + "."
        # The processor mistakes a side of 1 or 3 pixels for the colour axis, and shrinks a thin strip to nothing.
        image = picture.at_least(1333)
        image = image.resize([max(side, 32, max(image.size) // 8) for side in image.size])
        inputs = self._processor(images=image, text=text, truncation=True, max_length=64, return_tensors="pt")
        with self._resident:
            output = self._model(**inputs.to(self._model.device))
        [found] = self._processor.post_process_grounded_object_detection(
            output, inputs["input_ids"], threshold=_LOWEST_SCORE, target_sizes=[picture.size[::-1]]
        )
        corners, scores = (found[name].float().cpu().numpy() for name in ("boxes", "scores"))
        return nms(corners, scores, [phrase] * len(scores), picture)


def nms(
    corners: np.ndarray, scores: np.ndarray, labels: Sequence[str], picture: Picture, iou: float = _SAME_OBJECT_IOU
) -> list[Box]:
    """Best first, inside the picture, and one for each object."""
    order = np.argsort(-scores)[: (scores >= _LOWEST_SCORE).sum()]
    edges, names = corners[order].clip(0, picture.size * 2).round().astype(int), np.array(labels)[order]
    areas, is_left, kept = (edges[:, 2:] - edges[:, :2]).clip(1).prod(1), np.ones(len(order), bool), []
    for at, index in enumerate(order):
        if is_left[at]:
            kept.append(Box(label=labels[index], score=round(float(scores[index]), 3), box=edges[at].tolist()))
            sides = np.minimum(edges[at, 2:], edges[:, 2:]) - np.maximum(edges[at, :2], edges[:, :2])
            shared = sides.clip(0).prod(1)
            is_left &= (names != names[at]) | (shared <= iou * (areas[at] + areas - shared))
    return kept
