"""SmolVLM on a CPU, through OpenVINO."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from agent_app.core.context import CallContext
from agent_app.models.interfaces import Generation, Network, Prompt
from agent_app.models.openvino.runtime import converted
from agent_app.models.prompt_lookup import PromptLookup
from agent_app.models.pytorch.chat import VisionChatFormat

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

    def __init__(self, vision: Network, text: Network, chat: VisionChatFormat) -> None:
        self._vision, self._text, self._chat = vision, text, chat
        self._config, self._last_tokens = chat.config.text_config, set(chat.tokenizer.all_special_ids)

    @classmethod
    def load(cls, context: CallContext, name: str, folder: Path, chat: VisionChatFormat) -> "ConvertedSmolVLM | None":
        """None for a model of another shape than the one that was checked."""
        config = chat.config
        shape = (config.model_type, config.get_text_config().model_type, getattr(config.vision_config, "image_size", 0))
        if shape != ("idefics3", "llama", 512):
            return None
        # Much of a conversion runs on one core, so the two are made side by side.
        with ThreadPoolExecutor(1) as pool:
            later = pool.submit(converted, context, "smol_text", name, folder)
            vision, text = converted(context, "smol_vision", name, folder), later.result()
        return cls(vision, text, chat) if vision and text else None

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]:
        [prompt] = prompts
        opening, mark, rest = prompt.text.partition(self._chat.processor.image_token)
        prefix = prompt.picture.remember(
            self, lambda: self._look(self._chat.inputs([opening + mark], [prompt.image()]))
        )
        question = self._chat.tokenizer.encode(rest, add_special_tokens=False)
        return [self._continue(prefix, question, prompt.max_tokens, is_abandoned)]

    def _look(self, inputs: Any) -> _Prefix:
        """`inputs` is the processor's output for a prompt that ends with the picture."""
        tokens, config = inputs["input_ids"].numpy(), self._config
        features = self._blank_features(tokens)
        features[tokens == self._chat.config.image_token_id] = self._vision(inputs["pixel_values"][0].numpy())[0][0]
        nothing = np.zeros((2 * config.num_hidden_layers, config.num_key_value_heads, 0, config.head_dim), np.float32)
        return _Prefix(tokens[0].tolist(), self._text(tokens, features, nothing, np.array([0]))[1])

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
        while len(written) < max_tokens and not is_abandoned() and self._last_tokens.isdisjoint(written[-1:]):
            scores = lookup.scores_after(prompt + written)
            written.append(int(scores.argmax()))
            probabilities.append(float(1 / np.exp(scores - scores.max()).sum()))
        return Generation(written, probabilities)

    def _blank_features(self, tokens: np.ndarray) -> np.ndarray:
        return np.zeros((*tokens.shape, self._config.hidden_size), np.float32)
