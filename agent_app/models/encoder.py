"""A multilingual sentence encoder, which also gives a vector for each token."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agent_app.models.loading import fetch, weights
from agent_app.models.openvino.runtime import converted, on_pytorch
from agent_app.models.worker import Worker

MAX_TOKENS = 128
_BATCH = 64


class Encoding(NamedTuple):
    sentence: np.ndarray
    """Of unit length."""
    tokens: np.ndarray
    spans: np.ndarray
    """Where each token starts and ends in the text."""


class SentenceEncoder:
    """Always on the CPU: a question takes milliseconds there, and the GPU's memory is better spent."""

    def __init__(self, name: str) -> None:
        from tokenizers import Tokenizer

        folder = fetch(name)
        is_bert = json.loads((folder / "config.json").read_bytes())["model_type"] == "bert"
        network = converted("encoder", name, folder) if is_bert else None
        if network is None:
            with weights(name):
                from agent_app.models.pytorch.networks import EncoderNetwork

                network = on_pytorch(EncoderNetwork(folder), "cpu")
        self._network = network
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.enable_padding()
        self._worker = Worker.one_by_one(self._encode_batch)

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        by_length = sorted(set(texts), key=lambda text: (len(text.encode()), text))
        encodings: dict[str, Encoding] = {}
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            encodings.update(zip(batch, self._worker(batch), strict=True))
        return [encodings[text] for text in texts]

    def _encode_batch(self, texts: list[str]) -> list[Encoding]:
        rows = self._tokenizer.encode_batch(texts)
        mask = np.array([row.attention_mask for row in rows])
        [states] = self._network(np.array([row.ids for row in rows]), mask)
        encodings = []
        for row, vectors, length in zip(rows, states, mask.sum(axis=1).tolist(), strict=True):
            mean = vectors[:length].mean(axis=0)
            encodings.append(Encoding(mean / np.linalg.norm(mean), vectors[:length], np.array(row.offsets[:length])))
        return encodings
