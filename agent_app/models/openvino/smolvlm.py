"""SmolVLM on a CPU, through OpenVINO."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from agent_app.models.openvino.runtime import Network, converted
from agent_app.models.prompt_lookup import PromptLookup

_LONGEST_DRAFT = 3
# Attention takes memory for each pair of a new token and an earlier one.
_MOST_AT_ONCE = 512


class Seen(NamedTuple):
    """A prompt up to the end of its picture, which serves every question about that picture."""

    tokens: list[int]
    past: np.ndarray

    @property
    def nbytes(self) -> int:
        return self.past.nbytes


class ConvertedSmolVLM:
    def __init__(self, vision: Network, text: Network, config: Any, last_tokens: Sequence[int]) -> None:
        self._vision, self._text = vision, text
        self._config, self._image_token, self._last_tokens = config.text_config, config.image_token_id, last_tokens

    @classmethod
    def load(cls, name: str, folder: Path, config: Any, last_tokens: Sequence[int]) -> "ConvertedSmolVLM | None":
        """None for a model of another shape than the one that was checked."""
        shape = (config.model_type, config.get_text_config().model_type, getattr(config.vision_config, "image_size", 0))
        if shape != ("idefics3", "llama", 512):
            return None
        # Much of a conversion runs on one core, so the two are made side by side.
        with ThreadPoolExecutor(1) as pool:
            later = pool.submit(converted, "smol_text", name, folder)
            vision, text = converted("smol_vision", name, folder), later.result()
        return cls(vision, text, config, last_tokens) if vision and text else None

    def look(self, inputs: Any) -> Seen:
        """`inputs` is the processor's output for a prompt that ends with the picture."""
        tokens, config = inputs["input_ids"].numpy(), self._config
        features = self._blank_features(tokens)
        features[tokens == self._image_token] = self._vision(inputs["pixel_values"][0].numpy())[0][0]
        nothing = np.zeros((2 * config.num_hidden_layers, config.num_key_value_heads, 0, config.head_dim), np.float32)
        return Seen(tokens[0].tolist(), self._text(tokens, features, nothing, np.array([0]))[1])

    def generate(self, seen: Seen, question: list[int], max_tokens: int, is_abandoned: Callable[[], bool]) -> list[int]:
        past = seen.past

        def read(kept: int, unread: list[int], wanted: int) -> np.ndarray:
            nonlocal past
            past = past[:, :, :kept]
            for new in np.array_split(np.array([unread]), -(-len(unread) // _MOST_AT_ONCE), axis=1):
                scores, added = self._text(new, self._blank_features(new), past, np.arange(new.size)[-wanted:])
                past = np.concatenate([past, added], axis=2)
            return scores

        prompt, lookup = seen.tokens + question, PromptLookup(read, seen.tokens, _LONGEST_DRAFT)
        written: list[int] = []
        while len(written) < max_tokens and not is_abandoned() and not set(written[-1:]) & set(self._last_tokens):
            written.append(int(lookup.scores_after(prompt + written).argmax()))
        return written

    def _blank_features(self, tokens: np.ndarray) -> np.ndarray:
        return np.zeros((*tokens.shape, self._config.hidden_size), np.float32)
