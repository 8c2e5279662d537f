"""The detector that takes any English phrase: Grounding DINO and its descendants, such as LLMDet."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from cachetools import LRUCache
from torch import Tensor, nn

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.media.decoding import reduced
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.detection import Scalable, by_groups, corners_of, fitted, nearest_shape, nms
from agent_app.models.loading import weights
from agent_app.models.pytorch.graphs import Shortcut
from agent_app.models.pytorch.residency import Resident
from agent_app.models.pytorch.runtime import detections_agree, half_precision, scaled
from agent_app.models.worker import Worker

_CARD_BATCH = 8


class _Request(NamedTuple):
    digest: str
    image: Scalable
    phrase: str


class _RememberingBackbone(nn.Module):
    """The backbone never sees the phrase, so a picture's features serve every phrase that is looked for in it."""

    def __init__(self, encoder: nn.Module, most: int) -> None:
        super().__init__()
        self.encoder, self.keys = encoder, list[Any]()
        self.known: LRUCache[Any, list[tuple[Tensor, Tensor]]] = LRUCache(most)

    def forward(self, pixels: Tensor, mask: Tensor) -> list[tuple[Tensor, Tensor]]:
        features = {key: self.known[key] for key in self.keys if key in self.known}
        if new := [row for row, key in enumerate(self.keys) if key not in features]:
            levels = self.encoder(pixels[new], mask[new])
            features |= {self.keys[row]: [(x[at], y[at]) for x, y in levels] for at, row in enumerate(new)}
            self.known.update(features)
        by_level = zip(*(features[key] for key in self.keys), strict=True)
        return [(torch.stack([x for x, _ in level]), torch.stack([y for _, y in level])) for level in by_level]


class PhraseDetector:
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        with weights(context, name) as folder:
            from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

            self._processor = AutoProcessor.from_pretrained(folder)
            self._model = AutoModelForZeroShotObjectDetection.from_pretrained(folder, dtype="float32")
        batch_size, backbone = _CARD_BATCH if is_cuda(device) else 1, self._model.model.backbone
        self.backbone = backbone.conv_encoder = _RememberingBackbone(backbone.conv_encoder, 2 * batch_size)
        self._name, self._device, self.half = name, device, Shortcut("Half precision")
        self._resident = Resident(self._model, device, self.backbone.known.clear)
        self._worker = Worker(self._look_at_all, batch_size)

    def detect(self, context: CallContext, picture: Picture, phrase: str) -> list[Box]:
        def boxes() -> list[Box]:
            shape = min(max(picture.size[0] / picture.size[1], 1 / 8), 8)
            size = fitted(nearest_shape(shape) if is_cuda(self._device) else shape, dict(self._images.size))
            image = Scalable(np.array(reduced(picture.at_least(max(size)), 2 * size[0] * size[1])), size)
            scores, places = self._worker(context, _Request(picture.digest, image, phrase))
            return nms(corners_of(places, picture), scores, [phrase] * len(scores), picture)

        return picture.remember((self, phrase), boxes, kept_as_json(f"boxes {self._name} {phrase}", list[Box]))

    @property
    def _images(self) -> Any:
        return self._processor.image_processor

    def _look_at_all(self, requests: list[_Request]) -> list[tuple[np.ndarray, np.ndarray]]:
        """A pass has one shape and one phrase, so nothing in it is padded."""
        with self._resident:
            return by_groups(requests, lambda each: (each.image.size, each.phrase), lambda _, group: self._look(group))

    def _look(self, group: list[_Request]) -> list[tuple[np.ndarray, np.ndarray]]:
        def agrees() -> bool:
            return detections_agree(*(self._forward(group[:1], is_half) for is_half in (False, True)))

        scores, places = self._forward(group, is_cuda(self._device) and self.half.passes(None, agrees))
        if not (scores.isfinite().all() and places.isfinite().all()):
            scores, places = self._forward(group, is_half=False)
        return list(zip(scores.amax(-1).cpu().numpy(), places.cpu().numpy(), strict=True))

    def _forward(self, group: Sequence[_Request], is_half: bool) -> tuple[Tensor, Tensor]:
        # These models were trained on lower-case phrases, each closed by a full stop.
        texts = [each.phrase.lower().replace(".", " ") + "." for each in group]
        words = self._processor.tokenizer(texts, truncation=True, max_length=64, return_tensors="pt").to(self._device)
        pixels = torch.stack([scaled(*each.image, self._device) for each in group]) / 255
        pixels = (pixels - pixels.new_tensor(self._images.image_mean)) / pixels.new_tensor(self._images.image_std)
        self.backbone.keys = [(each.digest, is_half) for each in group]
        with half_precision(self._device, is_half):
            output = self._model(pixel_values=pixels.permute(0, 3, 1, 2), **words)
        return output.logits.float().sigmoid(), output.pred_boxes.float()
