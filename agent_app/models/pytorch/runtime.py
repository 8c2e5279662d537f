"""Run a network on arrays with PyTorch."""

import functools
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

import numpy as np
import torch
from torch import Tensor

from agent_app.models.interfaces import Network
from agent_app.models.pytorch.graphs import Shortcut, recorded
from agent_app.models.pytorch.residency import Resident

# Of scores and of coordinates, which both run from 0 to 1.
_MOST_ERROR = 0.05
_BEST_SCORES = 5


def half_precision(device: str, is_on: bool = True) -> AbstractContextManager[object]:
    """Autocast on a card. Its cache is off, since the cached weights would be freed under a CUDA graph."""
    return torch.autocast("cuda", torch.float16, enabled=is_on and device.startswith("cuda"), cache_enabled=False)


def on_pytorch(module: torch.nn.Module, device: str) -> Network:
    resident = Resident(module, device)

    def run(*arrays: np.ndarray) -> list[np.ndarray]:
        with resident:
            inputs = [torch.from_numpy(array).to(device) for array in arrays]
            with half_precision(device):
                outputs = _arrays(module(*inputs))
            return outputs if _is_finite(outputs) else _arrays(module(*inputs))

    return run


def _arrays(tensors: Sequence[Tensor]) -> list[np.ndarray]:
    return [tensor.float().cpu().numpy() for tensor in tensors]


def _is_finite(arrays: Sequence[np.ndarray]) -> bool:
    """Half precision can overflow on one picture, which would then look empty."""
    return all(np.isfinite(each).all() for each in arrays)


def detections_agree(plain: Sequence[Tensor], fast: Sequence[Tensor]) -> bool:
    """Whether each of the plain way's best detections has a twin in score and box, in any order."""
    wanted, got = (torch.cat([scores.amax(-1, True), boxes], -1).float() for scores, boxes in (plain, fast))
    best = wanted.gather(1, wanted[..., :1].argsort(1, descending=True)[:, :_BEST_SCORES].expand(-1, -1, 5))
    distances = (best[:, :, None] - got[:, None]).abs().amax(-1).amin(-1)
    # Rounding can change which of two like queries wins, so most must agree and not all.
    return bool(got.isfinite().all() and (distances < _MOST_ERROR).float().mean() > 0.5)


def scaled(pixels: np.ndarray, size: Sequence[int], device: str) -> Tensor:
    """Height x width x 3, scaled on the device as Pillow's bilinear filter does it."""
    image = torch.from_numpy(pixels).to(device, non_blocking=True).permute(2, 0, 1)[None].float()
    image = torch.nn.functional.interpolate(image, (size[1], size[0]), mode="bilinear", antialias=True)
    return image[0].permute(1, 2, 0)


class FixedBatches:
    """A detector on a card. Each pass has `size` pictures of one shape, so none depends on its neighbours."""

    def __init__(self, module: torch.nn.Module, device: str, size: int) -> None:
        self._module, self._device, self._size = module, device, size
        self._graphs: dict[tuple[int, int], tuple[Tensor, Callable[[], Sequence[Tensor]]]] = {}
        self.half, self.graphs = Shortcut("Half precision"), Shortcut("The detector's CUDA graph")
        self._resident = Resident(module, device, self._drop_graphs)

    def __call__(self, images: Sequence[np.ndarray], size: tuple[int, int]) -> list[tuple[np.ndarray, np.ndarray]]:
        """The scores and boxes of each image, after it is scaled to `size`."""
        parts = []
        with self._resident:
            for start in range(0, len(images), self._size):
                group = torch.stack([scaled(each, size, self._device) for each in images[start : start + self._size]])
                parts.append([output[: len(group)].clone() for output in self._run(group, size)])
            # Python waits for the card only here, so it prepares each pass while the one before runs.
            found = zip(*_arrays([torch.cat(outputs) for outputs in zip(*parts, strict=True)]), strict=True)
            return [
                each if _is_finite(each) else self._exact(image, size)
                for each, image in zip(found, images, strict=True)
            ]

    def _exact(self, image: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        scores, boxes = _arrays(self._forward(scaled(image, size, self._device)[None], may_round=False))
        return scores[0], boxes[0]

    def _run(self, group: Tensor, size: tuple[int, int]) -> Sequence[Tensor]:
        forward = self._forward
        self.half.passes(None, lambda: detections_agree(forward(group[:1], False), forward(group[:1])))
        try:
            if self.graphs.passes(size, lambda: self._record(group, size)):
                return self._replay(group, size)
            return forward(torch.cat([group, group[:1].expand(self._size - len(group), -1, -1, -1)]))
        except torch.OutOfMemoryError:
            # Without the padding, a smaller batch needs less memory.
            self._drop_graphs()
            return forward(group)

    def _forward(self, pixels: Tensor, may_round: bool = True) -> Sequence[Tensor]:
        with half_precision(self._device, may_round and self.half.is_usable):
            outputs: Sequence[Tensor] = self._module(pixels)
        return outputs

    def _record(self, group: Tensor, size: tuple[int, int]) -> bool:
        """It is recorded on blank pictures, so a graph that ignored its input would not pass."""
        pixels = group.new_zeros((self._size, *group.shape[1:]))
        self._graphs[size] = pixels, recorded(functools.partial(self._forward, pixels), group.device, self._pool)
        replayed = [each[: len(group)] for each in self._replay(group, size)]
        return detections_agree([each[: len(group)] for each in self._forward(pixels)], replayed)

    @functools.cached_property
    def _pool(self) -> object:
        """The graphs run one at a time, so they can share their working memory."""
        return torch.cuda.graph_pool_handle() if self._device.startswith("cuda") else None

    def _replay(self, group: Tensor, size: tuple[int, int]) -> Sequence[Tensor]:
        pixels, replay = self._graphs[size]
        pixels[: len(group)] = group
        return replay()

    def _drop_graphs(self) -> None:
        self._graphs.clear()
        self.graphs.forget()
        vars(self).pop("_pool", None)
