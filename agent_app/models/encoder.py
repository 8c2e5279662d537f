"""A multilingual sentence encoder, for finding texts that mean the same."""

import json
import threading
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from agent_app.core.context import CallContext
from agent_app.models.loading import fetch, shared, weights
from agent_app.models.openvino.runtime import converted
from agent_app.models.worker import Worker

MAX_TOKENS = 128
_BATCH = 64


class SentenceEncoder:
    """Always on the CPU: a question takes milliseconds there, and the GPU's memory is better spent."""

    def __init__(self, context: CallContext, name: str) -> None:
        from tokenizers import Tokenizer

        folder = fetch(context, name)
        is_bert = json.loads((folder / "config.json").read_bytes())["model_type"] == "bert"
        network = converted(context, "encoder", name, folder) if is_bert else None
        if network is None:
            with weights(context, name):
                from agent_app.models.pytorch.networks import EncoderNetwork
                from agent_app.models.pytorch.runtime import on_pytorch

                network = on_pytorch(EncoderNetwork(folder), "cpu")
        self._network = network
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.enable_padding()
        self._worker = Worker.one_by_one(self._encode_batch)
        self._known: LRUCache[str, np.ndarray] = LRUCache(maxsize=10_000)
        self._lock = threading.Lock()

    def encode(self, context: CallContext, texts: Sequence[str]) -> np.ndarray:
        """A vector of unit length for each text."""
        with self._lock:
            vectors = {text: self._known[text] for text in texts if text in self._known}
        by_length = sorted(set(texts) - set(vectors), key=lambda text: (len(text.encode()), text))
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            vectors.update(zip(batch, self._worker(context, batch), strict=True))
        with self._lock:
            self._known.update(vectors)
        return np.stack([vectors[text] for text in texts])

    def _encode_batch(self, texts: list[str]) -> np.ndarray:
        rows = self._tokenizer.encode_batch(texts)
        mask = np.array([row.attention_mask for row in rows])
        [states] = self._network(np.array([row.ids for row in rows]), mask)
        sums = (states * mask[..., None]).sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def meanings(context: CallContext, encoder: str, texts: Sequence[str]) -> np.ndarray:
    return shared(context, SentenceEncoder, encoder).encode(context, texts)
