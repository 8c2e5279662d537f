"""Find faces with YuNet or CenterFace. Both are small ONNX files, which OpenVINO runs on the CPU as they are."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from agent_app.core.context import CallContext
from agent_app.core.results import Box
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.detection import nms
from agent_app.models.loading import fetch_file
from agent_app.models.openvino.runtime import compile_for_any_size
from agent_app.models.worker import Worker
from agent_app.program.geometry import FACE

# They see faces of about 10 to 300 pixels, so a picture is searched small as well as large.
_SMALL_SIDE, _LEAST_LARGE_SIDE, _MOST_LARGE_SIDE = 384, 1024, 2048
# For faces in shadow.
_LIGHTENED = [round(255 * (level / 255) ** 0.55) for level in range(256)] * 3
_STRIDES = (8, 16, 32)
_SAME_FACE_IOU = 0.3
# Scores, and corners in the pixels that the network saw.
_Found = tuple[np.ndarray, np.ndarray]


class FaceDetector:
    def __init__(self, context: CallContext, name: str, file: str) -> None:
        self._network, self._outputs = compile_for_any_size(fetch_file(name, file))
        if "cls_8" not in self._outputs and len(self._outputs) != 4:
            raise ValueError("it is neither YuNet nor CenterFace")
        self._kept = kept_as_json(f"faces {name} {file}", list[Box])
        self._worker = Worker.one_by_one(self._detect)

    def detect(self, context: CallContext, picture: Picture) -> list[Box]:
        return picture.remember(self, lambda: self._worker(context, picture), self._kept)

    def _detect(self, picture: Picture) -> list[Box]:
        large = min(max(*picture.size, _LEAST_LARGE_SIDE), _MOST_LARGE_SIDE)
        image = picture.at_least(large)
        views = [(image, _SMALL_SIDE), (image, large), (image.point(_LIGHTENED), round(large * 1.5))]
        scores, corners = zip(*(self._at(*view, picture.size) for view in views), strict=True)
        every = np.concatenate(scores)
        return nms(np.concatenate(corners), every, [FACE] * len(every), picture, _SAME_FACE_IOU)

    def _at(self, image: Image.Image, side: int, size: tuple[int, int]) -> _Found:
        scaled = [max(1, round(each * side / max(size) / 32)) * 32 for each in size]
        pixels = np.asarray(image.resize(scaled, Image.Resampling.BILINEAR), np.float32).transpose(2, 0, 1)[None]
        if "cls_8" in self._outputs:
            # YuNet takes blue first.
            outputs = dict(zip(self._outputs, self._network(pixels[:, ::-1].copy()), strict=True))
            scores, corners = _yunet_boxes(outputs, scaled[0])
        else:
            scores, corners = _centerface_boxes(self._network(pixels.copy()))
        return scores, corners * np.tile(np.divide(size, scaled), 2)


def _yunet_boxes(outputs: dict[str, np.ndarray], width: int) -> _Found:
    scores, corners = [], []
    for stride in _STRIDES:
        is_face, is_object, places = (outputs[f"{part}_{stride}"][0] for part in ("cls", "obj", "bbox"))
        rows, columns = np.divmod(np.arange(len(places)), width // stride)
        scores.append(np.sqrt(is_face.clip(0, 1) * is_object.clip(0, 1))[:, 0])
        corners.append(_corners(np.stack([columns, rows], 1) + places[:, :2], places[:, 2:], stride))
    return np.concatenate(scores), np.concatenate(corners)


def _centerface_boxes(outputs: Sequence[np.ndarray]) -> _Found:
    """Decode CenterFace's maps, which have a cell for every four pixels and give y before x."""
    scores, sizes, offsets = (each[0].reshape(each.shape[1], -1).T[:, ::-1] for each in outputs[:3])
    rows, columns = np.divmod(np.arange(len(scores)), outputs[0].shape[3])
    return scores[:, 0], _corners(np.stack([columns, rows], 1) + offsets + 0.5, sizes, 4)


def _corners(centres: np.ndarray, log_sizes: np.ndarray, stride: int) -> np.ndarray:
    halves = np.exp(log_sizes) / 2
    return np.hstack([centres - halves, centres + halves]) * stride
