"""Masks and depth."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops

from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.media.picture import Picture
from agent_app.models.loading import weights
from agent_app.models.worker import Worker

_GRAB_CUT_SIDE, _GRAB_CUT_MARGIN = 256, 0.25


def grab_cut(picture: Picture, boxes: Sequence[Box]) -> Image.Image:
    """Each box is cut from its own surroundings, at a size at which that takes a fraction of a second."""
    import cv2

    mask = Image.new("L", picture.size)
    for box in boxes:
        corners = np.reshape(box.box, (2, 2))
        margin = (corners[1] - corners[0]) * _GRAB_CUT_MARGIN + 2
        start, end = (
            (corners[0] - margin).clip(0).astype(int),
            np.minimum(corners[1] + margin, picture.size).astype(int),
        )
        region = picture.crop((*start.tolist(), *end.tolist())).at_least(_GRAB_CUT_SIDE)
        size = ((end - start) * _GRAB_CUT_SIDE / max(end - start)).astype(int).clip(16)
        # GrabCut needs some background, even when the box fills the picture.
        (left, top), (right, bottom) = ((corners - start) * size / (end - start)).astype(int).clip(1, size - 2).tolist()
        labels = np.zeros(size[::-1], np.uint8)
        cv2.setRNGSeed(0)
        rectangle = (left, top, max(3, right - left), max(3, bottom - top))
        cv2.grabCut(np.asarray(region.resize(size.tolist())), labels, rectangle, None, None, 3, cv2.GC_INIT_WITH_RECT)  # type: ignore[call-overload]
        # Specks of the object's colour are left all over the box.
        _, pieces, facts, _ = cv2.connectedComponentsWithStats(labels & 1)
        areas = facts[:, cv2.CC_STAT_AREA] * (np.arange(len(facts)) > 0)
        part = Image.new("L", picture.size)
        part.paste(
            _enlarged(areas[pieces.astype(int)] > areas.max() / 20, tuple((end - start).tolist())),
            tuple(start.tolist()),
        )
        mask = ImageChops.lighter(mask, part)
    return mask


def _enlarged(mask: np.ndarray, size: tuple[int, int]) -> Image.Image:
    smooth = Image.fromarray(mask.astype(np.uint8) * 255).resize(size, Image.Resampling.BILINEAR)
    return smooth.point([0] * 128 + [255] * 128)


class Segmenter:
    """SAM 2, prompted with boxes."""

    def __init__(self, context: CallContext, name: str, device: str) -> None:
        with weights(context, name) as folder:
            from transformers import Sam2Model, Sam2Processor

            from agent_app.models.pytorch.residency import Resident

            self._processor, self._model = Sam2Processor.from_pretrained(folder), Sam2Model.from_pretrained(folder)
        self._resident = Resident(self._model, device)
        self._worker = Worker.one_by_one(self._mask)

    def mask(self, context: CallContext, picture: Picture, boxes: Sequence[Box]) -> Image.Image:
        return _enlarged(self._worker(context, (picture, boxes)), picture.size)

    def _mask(self, request: tuple[Picture, Sequence[Box]]) -> np.ndarray:
        import torch

        picture, boxes = request
        image = picture.at_least(1024)
        prompts = [[edge * image.width / picture.size[0] for edge in box.box] for box in boxes]
        inputs = self._processor(images=image, input_boxes=[prompts], return_tensors="pt")
        with self._resident:
            scores = self._model(**inputs.to(self._model.device), multimask_output=False).pred_masks[0]
        return (
            (torch.nn.functional.interpolate(scores, scale_factor=4, mode="bilinear") > 0).any(dim=0)[0].cpu().numpy()
        )


class DepthModel:
    def __init__(self, context: CallContext, name: str, device: str) -> None:
        with weights(context, name) as folder:
            from transformers import AutoImageProcessor, AutoModelForDepthEstimation

            from agent_app.models.pytorch.residency import Resident

            self._processor = AutoImageProcessor.from_pretrained(folder)
            self._model = AutoModelForDepthEstimation.from_pretrained(folder)
        self._resident = Resident(self._model, device)
        self._worker = Worker.one_by_one(self._depth)

    def depth(self, context: CallContext, picture: Picture) -> Image.Image:
        return self._worker(context, picture)

    def _depth(self, picture: Picture) -> Image.Image:
        inputs = self._processor(images=picture.preview, return_tensors="pt")
        with self._resident:
            values = self._model(**inputs.to(self._model.device)).predicted_depth[0].float().cpu().numpy()
        # Relative models give nearness, and metric ones distance.
        nearness = -values if getattr(self._model.config, "depth_estimation_type", "relative") == "metric" else values
        levels = 255 * (nearness - nearness.min()) / (np.ptp(nearness) or 1)
        return Image.fromarray(levels.astype(np.uint8)).resize(picture.size, Image.Resampling.BICUBIC)
