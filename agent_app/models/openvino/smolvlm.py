"""SmolVLM on a CPU, through OpenVINO."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from agent_app.core.context import CallContext
from agent_app.models.interfaces import Generation, Network, Prompt
from agent_app.models.openvino.runtime import converted
from agent_app.models.openvino.smolvlm_format import IMAGE_TOKEN, SmolFormat
from agent_app.models.prompt_lookup import PromptLookup

_LONGEST_DRAFT = 3
# Attention takes memory for each pair of a new token and an earlier one.
_MOST_AT_ONCE = 512


class _Prefix(NamedTuple):
    """A prompt up to the end of its picture, which serves every question about that picture."""

    tokens: list[int]
    past: np.ndarray

    @property
    def nbytes(self) -> int:
        return self.past.nbytes


class ConvertedSmolVLM:
    batch_size = 1

    def __init__(self, vision: Network, text: Network, chat: SmolFormat) -> None:
        self._vision, self._text, self.chat = vision, text, chat
        self._config, self._full_stop = chat.config["text_config"], chat.encode(".")
        self._opening = functools.lru_cache(1)(self._read_opening)

    @classmethod
    def load(cls, context: CallContext, name: str, folder: Path) -> "ConvertedSmolVLM | None":
        # Much of a conversion runs on one core, and so does loading, so the two are made side by side.
        with ThreadPoolExecutor(1) as pool:
            later = pool.submit(converted, context, "smol_text", name, folder)
            vision, chat = converted(context, "smol_vision", name, folder), SmolFormat(folder)
            text = later.result()
        return cls(vision, text, chat) if vision and text else None

    def prepared(self, text: str, image: Callable[[], Image.Image]) -> Callable[[], Image.Image]:
        """A second question about a picture needs no pixels."""
        return image

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]:
        [prompt], chat = prompts, self.chat
        opening, _, rest = prompt.text.partition(IMAGE_TOKEN)
        prefix = prompt.picture.remember(self, lambda: self._look(chat.encode(opening + chat.tile), prompt.prepared()))
        return [self._continue(prefix, chat.encode(rest), prompt.max_tokens, is_abandoned)]

    def _look(self, prompt: list[int], image: Image.Image) -> _Prefix:
        start = prompt.index(image_token := self.chat.config["image_token_id"])
        tokens, past = np.array([prompt[start:]]), self._opening(*prompt[:start])
        features = self._blank_features(tokens)
        features[tokens == image_token] = self._vision(self.chat.pixels(image))[0][0]
        return _Prefix(prompt, np.concatenate([past, self._text(tokens, features, past, np.array([0]))[1]], axis=2))

    def _read_opening(self, *opening: int) -> np.ndarray:
        """The cache of the tokens before the picture, which are the same in every prompt."""
        tokens, config = np.array([opening]), self._config
        shape = (2 * config["num_hidden_layers"], config["num_key_value_heads"], 0, config["head_dim"])
        return self._text(tokens, self._blank_features(tokens), np.zeros(shape, np.float32), np.array([0]))[1]

    def _continue(
        self, prefix: _Prefix, question: list[int], max_tokens: int, is_abandoned: Callable[[], bool]
    ) -> Generation:
        past = prefix.past

        def read(kept: int, unread: list[int], wanted: int) -> np.ndarray:
            nonlocal past
            past = past[:, :, :kept]
            for new in np.array_split(np.array([unread]), -(-len(unread) // _MOST_AT_ONCE), axis=1):
                scores, added = self._text(new, self._blank_features(new), past, np.arange(new.size)[-wanted:])
                past = np.concatenate([past, added], axis=2)
            return scores

        prompt, lookup = prefix.tokens + question, PromptLookup(read, prefix.tokens, _LONGEST_DRAFT)
        written: list[int] = []
        probabilities = []
        while len(written) < max_tokens and not is_abandoned() and self.chat.special_tokens.isdisjoint(written[-1:]):
            # Most answers are a word or two and a full stop.
            scores = lookup.scores_after(prompt + written, self._full_stop if len(written) in (1, 2) else ())
            written.append(int(scores.argmax()))
            probabilities.append(float(1 / np.exp(scores - scores.max()).sum()))
        return Generation(written, probabilities)

    def _blank_features(self, tokens: np.ndarray) -> np.ndarray:
        return np.zeros((*tokens.shape, self._config["hidden_size"]), np.float32)
