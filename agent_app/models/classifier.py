"""SigLIP: pictures and texts as vectors of one space, in which a picture lies near the words that fit it."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.media.index import Kept
from agent_app.media.picture import Corners, Picture
from agent_app.models.interfaces import Network
from agent_app.models.loading import weights
from agent_app.models.openvino.runtime import converted, fetch_to_convert
from agent_app.models.worker import Worker

# SigLIP was trained on texts of exactly this length, and reads its result at the last token.
_TOKENS = 64
_GPU_BATCH = 64


class Classifier:
    def __init__(self, context: CallContext, name: str, device: str, may_convert: bool = True) -> None:
        from tokenizers import Tokenizer

        folder = fetch_to_convert(context, name, may_convert and not is_cuda(device))
        self._side = json.loads((folder / "preprocessor_config.json").read_bytes())["size"]["height"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_TOKENS)
        self._tokenizer.enable_padding(length=_TOKENS)
        self._images, self._texts = (
            _batched(_network(context, kind, name, folder, device, may_convert), _GPU_BATCH if is_cuda(device) else 1)
            for kind in ("siglip_vision", "siglip_text")
        )
        self.whole_kind = f"vector {name}"
        """Under which the index keeps the vectors of whole pictures."""
        self._known: LRUCache[str, np.ndarray] = LRUCache(maxsize=10_000)
        self._lock = threading.Lock()

    def similarities(
        self, context: CallContext, picture: Picture, regions: Sequence[Corners], texts: Sequence[str]
    ) -> np.ndarray:
        """Cosines, with a row for each region and a column for each text."""
        return self.region_vectors(context, picture, regions) @ self.text_vectors(context, texts).T

    def region_vectors(self, context: CallContext, picture: Picture, regions: Sequence[Corners]) -> np.ndarray:
        def vectors() -> np.ndarray:
            crops = picture.crops(regions, self._side)
            size = (self._side, self._side)
            pixels = [np.asarray(each.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)) for each in crops]
            return self._images(context, np.stack(pixels))

        is_whole = list(regions) == [(0, 0, *picture.size)]
        kind = self.whole_kind if is_whole else f"{self.whole_kind} {list(regions)}"
        kept = Kept(kind, lambda rows: rows.astype(np.float16).tobytes(), lambda data: as_vectors(data, len(regions)))
        return picture.remember((self, *regions), vectors, kept)

    def text_vectors(self, context: CallContext, texts: Sequence[str]) -> np.ndarray:
        with self._lock:
            if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
                tokens = np.array([row.ids for row in self._tokenizer.encode_batch([text.lower() for text in new])])
                self._known.update(zip(new, self._texts(context, tokens), strict=True))
            return np.stack([self._known[text] for text in texts])


def as_vectors(data: bytes, count: int) -> np.ndarray:
    return np.frombuffer(data, np.float16).astype(np.float32).reshape(count, -1)


def _network(context: CallContext, kind: str, name: str, folder: Path, device: str, may_convert: bool) -> Network:
    if may_convert and not is_cuda(device) and (network := converted(context, kind, name, folder)):
        return network
    with weights(context, name):
        from agent_app.models.pytorch.networks import SiglipTextNetwork, SiglipVisionNetwork
        from agent_app.models.pytorch.runtime import on_pytorch

        return on_pytorch((SiglipTextNetwork if kind == "siglip_text" else SiglipVisionNetwork)(folder), device)


def _batched(network: Network, size: int) -> Worker[np.ndarray, np.ndarray]:
    """The rows of all waiting callers share passes of up to `size`. Each row gives a vector of unit length."""

    def run(requests: list[np.ndarray]) -> list[np.ndarray]:
        rows = np.concatenate(requests)
        vectors = np.concatenate([network(rows[at : at + size])[0] for at in range(0, len(rows), size)])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.split(vectors, np.cumsum([len(each) for each in requests[:-1]], dtype=int))

    return Worker(run, size)
