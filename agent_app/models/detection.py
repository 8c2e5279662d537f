"""Object detectors: one with a fixed set of classes, one that takes any English phrase."""

from typing import Any

import torch
from PIL import Image

from agent_app.images.picture import Picture
from agent_app.models.device import is_cuda
from agent_app.models.loading import weights
from agent_app.models.worker import Worker
from agent_app.results import Box

# Below any threshold that a profile would set, so that one pass serves them all.
_LOWEST_SCORE = 0.1
# DETR-style models now and then give one object two boxes.
_SAME_OBJECT_IOU = 0.5


class Detector:
    def __init__(self, name: str, device: str, shortest_side: int | None = None) -> None:
        with weights(name) as folder:
            from transformers import AutoImageProcessor, AutoModelForObjectDetection

            self._processor = AutoImageProcessor.from_pretrained(folder)
            self._model = AutoModelForObjectDetection.from_pretrained(folder, dtype=torch.float32)
        self._model.to(device, memory_format=torch.channels_last)
        self._resize: dict[str, Any] = {}
        if shortest_side:
            self._resize = {"size": {"shortest_edge": shortest_side, "longest_edge": shortest_side * 5 // 3}}
        self.labels = {label for label in self._model.config.id2label.values() if label != "N/A"}
        self.worker = Worker(self._detect_all, batch_size=16 if is_cuda(device) else 1)

    def detect(self, picture: Picture) -> list[Box]:
        return picture.remember(self, lambda: self.worker(picture))

    def _detect_all(self, pictures: list[Picture]) -> list[list[Box]]:
        images = [_detectable(picture.preview) for picture in pictures]
        inputs = self._processor(images, return_tensors="pt", **self._resize).to(self._model.device)
        results = self._processor.post_process_object_detection(
            self._model(**inputs), threshold=_LOWEST_SCORE, target_sizes=[picture.size[::-1] for picture in pictures]
        )
        boxes = [
            _to_boxes(result, result["labels"], self._model.config.id2label, picture)
            for result, picture in zip(results, pictures, strict=True)
        ]
        return [[box for box in found if box.label in self.labels] for found in boxes]


class PhraseDetector:
    """Grounding DINO and its descendants, such as LLMDet."""

    def __init__(self, name: str, device: str) -> None:
        with weights(name) as folder:
            from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

            self._processor = AutoProcessor.from_pretrained(folder)
            self._model = AutoModelForZeroShotObjectDetection.from_pretrained(folder, dtype=torch.float32).to(device)
        self._worker = Worker.one_by_one(self._detect)

    def detect(self, picture: Picture, phrase: str) -> list[Box]:
        return picture.remember((self, phrase), lambda: self._worker((picture, phrase)))

    def _detect(self, request: tuple[Picture, str]) -> list[Box]:
        picture, phrase = request
        # These models were trained on lower-case phrases, each closed by a full stop.
        text = phrase.lower().replace(".", " ") + "."
        image = _detectable(picture.at_least(1333))
        inputs = self._processor(images=image, text=text, truncation=True, max_length=64, return_tensors="pt")
        inputs = inputs.to(self._model.device)
        [result] = self._processor.post_process_grounded_object_detection(
            self._model(**inputs), inputs["input_ids"], threshold=_LOWEST_SCORE, target_sizes=[picture.size[::-1]]
        )
        return _to_boxes(result, torch.zeros_like(result["scores"], dtype=torch.long), {0: phrase}, picture)


def _detectable(image: Image.Image) -> Image.Image:
    """Processors mistake a side of 1 or 3 pixels for the colour axis, and shrink a thin strip to nothing."""
    side = max(32, max(image.size) // 16)
    return image if min(image.size) >= side else image.resize((max(image.width, side), max(image.height, side)))


def _to_boxes(result: dict[str, Any], classes: torch.Tensor, names: dict[int, str], picture: Picture) -> list[Box]:
    """Best first, inside the picture, and one for each object."""
    from torchvision.ops import batched_nms, clip_boxes_to_image

    corners = clip_boxes_to_image(result["boxes"].float().cpu(), picture.size[::-1])
    scores, classes = result["scores"].float().cpu(), classes.cpu()
    kept = batched_nms(corners, scores, classes, _SAME_OBJECT_IOU)
    rows = zip(classes[kept].tolist(), scores[kept].tolist(), corners[kept].round().int().tolist(), strict=True)
    return [Box(label=names.get(number, "N/A"), score=round(score, 3), box=box) for number, score, box in rows]
