"""Write the next tokens of several replies at once, from a static cache, with a CUDA graph for the step.

`transformers`' continuous batching takes neither pictures nor Qwen3.5's recurrent layers, and its `generate` gets a
CUDA graph only through `torch.compile`, for which the first question would wait minutes.
"""

import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers.cache_utils import StaticCache, StaticLayer

from agent_app.models.pytorch.graphs import Shortcut, recorded

_ROWS = (1, 4, 8, 16, 32, 64)
_LENGTH_STEP, _KEPT_DECODERS, _MOST_WASTE = 512, 4, 8
_LEAST_COSINE, _MOST_SHIFTED_PROBABILITY = 0.98, 0.15


class Prefilled(NamedTuple):
    """Prompts that the model has read, padded on the left."""

    cache: Any
    mask: Tensor
    positions: Tensor
    """Of each row's next token."""


class Reference(NamedTuple):
    """What the plain way gives for the first rows: their scores after these tokens."""

    tokens: Tensor
    scores: Tensor


def cache_argument(model: Any) -> str:
    """transformers renames it within the range of versions that is supported."""
    return "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"


class StaticDecoder:
    """Its tensors never move, which a CUDA graph needs. Rows beyond those that are loaded idle along."""

    def __init__(self, model: Any, rows: int, length: int) -> None:
        self._cache = StaticCache(config=model.config, max_cache_len=length)
        self._tokens, self._positions = torch.zeros((2, rows, 1), dtype=torch.long, device=model.device)
        self._mask = torch.ones((rows, length), dtype=torch.bool, device=model.device)
        inputs = {"input_ids": self._tokens, "position_ids": self._positions, "attention_mask": self._mask}
        inputs |= {cache_argument(model): self._cache}

        def step() -> Tensor:
            scores: Tensor = model(**inputs, use_cache=True).logits[:, -1].float()
            self._positions.add_(1)
            return scores

        # The cache makes its tensors in a first pass.
        step()
        self._step = recorded(step, model.device)

    def load(self, prompts: Sequence[Prefilled]) -> None:
        end, row = max(each.mask.shape[1] for each in prompts), 0
        self._cache.reset()
        self._mask.fill_(True)
        self._positions.zero_()
        for cache, mask, positions in prompts:
            rows, start = slice(row, row + len(mask)), end - mask.shape[1]
            self._mask[rows, :start], self._mask[rows, start:end], self._positions[rows, 0] = False, mask, positions
            for layer, source in zip(self._cache.layers, cache.layers, strict=True):
                _copy_layer(source, layer, rows, slice(start, end))
            row = rows.stop

    def step(self, tokens: Tensor) -> Tensor:
        """The scores after one more token in each of the first rows."""
        self._tokens[: len(tokens), 0] = tokens
        return self._step()[: len(tokens)]


def _copy_layer(source: Any, layer: Any, rows: slice, places: slice) -> None:
    if type(layer) is StaticLayer:
        layer.keys[rows, :, places], layer.values[rows, :, places] = source.keys, source.values
        layer.cumulative_length.fill_(places.stop)
        return
    # A recurrent layer. Any other kind fails here, and the model then takes the plain way.
    for number, state in layer.conv_states.items():
        state[rows], layer.recurrent_states[number][rows] = source.conv_states[number], source.recurrent_states[number]
        layer.has_previous_state[number] = True
    if hasattr(layer, "cumulative_length_linear"):
        layer.cumulative_length_linear.fill_(places.stop)


class Decoders:
    """One model's static decoders, in a few sizes."""

    def __init__(self, model: Any, is_wanted: bool) -> None:
        self._model, self.shortcut = model, Shortcut("Decoding from a static cache")
        self.shortcut.is_usable = is_wanted
        self._made: dict[tuple[int, int], StaticDecoder] = {}

    def loaded(self, prompts: Sequence[Prefilled], room: int, plain: Callable[[], Reference]) -> StaticDecoder | None:
        """None if the plain way has to do it. A new size of decoder is first compared with `plain`."""
        needed = max(each.mask.shape[1] for each in prompts) + room
        rows = next(size for size in _ROWS if size >= sum(len(each.mask) for each in prompts))
        size = rows, -(-needed // _LENGTH_STEP) * _LENGTH_STEP
        # Recording a new size costs far more than running one that is somewhat too large.
        fitting = (each for each in self._made if each[0] >= rows and each[1] >= needed)
        size = min((x for x in fitting if math.prod(x) <= _MOST_WASTE * math.prod(size)), key=math.prod, default=size)
        try:
            is_usable = self.shortcut.passes(size, lambda: self._agrees(size, prompts, plain()))
        except torch.OutOfMemoryError:
            # The plain way may still fit, once the other sizes are gone.
            is_usable = False
        if not is_usable:
            self.drop()
            return None
        decoder = self._made[size] = self._made.pop(size)
        decoder.load(prompts)
        return decoder

    def _agrees(self, size: tuple[int, int], prompts: Sequence[Prefilled], reference: Reference) -> bool:
        while len(self._made) >= _KEPT_DECODERS:
            self.shortcut.forget(oldest := next(iter(self._made)))
            del self._made[oldest]
        decoder = self._made[size] = StaticDecoder(self._model, *size)
        decoder.load(prompts)
        *_, scores = (decoder.step(tokens) for tokens in reference.tokens.T)
        got, wanted = [each.float() - each.float().mean(-1, keepdim=True) for each in (scores, reference.scores)]
        # The cosine is mostly of unlikely tokens, and hardly changes even if the picture is lost.
        shifted = (got.softmax(-1) - wanted.softmax(-1)).clamp(0).sum(-1)
        is_alike = (torch.cosine_similarity(got, wanted) > _LEAST_COSINE) & (shifted < _MOST_SHIFTED_PROBABILITY)
        return bool(is_alike.all())

    def drop(self) -> None:
        self._made.clear()
        self.shortcut.forget()
