"""A small transformer that reads tokens and writes a program's actions. NumPy runs it, and PyTorch trains it.

An action is a symbol (an operator, a choice or the end), or the token at which a span starts, or that at which it ends.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_HEADS = 12
# A NumPy array or a PyTorch tensor.
Array = Any
# The keys and values that each decoder layer attends to.
Cache = list[tuple[Array, Array]]


class Network:
    """Training overrides the arithmetic of the last few methods with PyTorch's."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = weights
        self._encoder, self._decoder = (
            [f"{part}.{number}" for number in range(len(weights)) if f"{part}.{number}.query.weight" in weights]
            for part in ("encoder", "decoder")
        )

    def encode(self, embedded: Array, mask: Array) -> tuple[Array, Cache]:
        """A vector for each possible action, and what the decoder needs to know of the text."""
        states = self._dropout(self._norm("text.norm", embedded + self._weights["text.places"][: embedded.shape[1]]))
        for layer in self._encoder:
            states = self._layer(layer, states, *self._keys_and_values(layer, states), mask)
        symbols = self._weights["symbols"] + 0 * states[:, :1]
        actions = self._joined([symbols, self._linear("start", states), self._linear("end", states)], 1)
        return actions, [self._keys_and_values(layer, states) for layer in self._decoder]

    def decode(self, previous: Array, step: int, actions: Array, cache: Cache, mask: Array) -> tuple[Array, Cache]:
        """The scores of all actions after each of the `previous` ones, the first of which was at `step`."""
        places = self._weights["program.places"][step : step + previous.shape[1]]
        states, longer = self._dropout(self._norm("program.norm", previous + places)), []
        for layer, known in zip(self._decoder, cache, strict=True):
            pairs = zip(known, self._keys_and_values(layer, states), strict=True)
            keys, values = (self._joined(pair, 2) for pair in pairs)
            longer.append((keys, values))
            states = self._layer(layer, states, keys, values, mask)
        return self._linear("choose", states) @ actions.swapaxes(1, 2) * states.shape[2] ** -0.5, longer

    def _layer(self, name: str, states: Array, keys: Array, values: Array, mask: Array) -> Array:
        queries = self._heads(self._linear(f"{name}.query", states))
        attended = self._attention(queries, keys, values, mask).swapaxes(1, 2).reshape(states.shape)
        states = self._norm(f"{name}.norm1", states + self._dropout(self._linear(f"{name}.out", attended)))
        hidden = self._gelu(self._linear(f"{name}.up", states))
        return self._norm(f"{name}.norm2", states + self._dropout(self._linear(f"{name}.down", hidden)))

    def _attention(self, queries: Array, keys: Array, values: Array, mask: Array) -> Array:
        scores = queries @ keys.swapaxes(2, 3) * queries.shape[3] ** -0.5 + mask
        odds = np.exp(scores - scores.max(-1, keepdims=True))
        return (odds / odds.sum(-1, keepdims=True)) @ values

    def _gelu(self, hidden: Array) -> Array:
        return 0.5 * hidden * (1 + np.tanh(hidden * (0.7978846 + 0.0356774 * hidden * hidden)))

    def _joined(self, parts: Sequence[Array], axis: int) -> Array:
        return np.concatenate(parts, axis)

    def _dropout(self, states: Array) -> Array:
        return states

    def _keys_and_values(self, name: str, states: Array) -> tuple[Array, Array]:
        return self._heads(self._linear(f"{name}.key", states)), self._heads(self._linear(f"{name}.value", states))

    def _heads(self, states: Array) -> Array:
        return states.reshape(*states.shape[:2], _HEADS, -1).swapaxes(1, 2)

    def _linear(self, name: str, states: Array) -> Array:
        rows = states.reshape(-1, states.shape[2]) @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return rows.reshape(*states.shape[:2], -1)

    def _norm(self, name: str, states: Array) -> Array:
        centred = states - states.mean(-1)[..., None]
        scaled = centred * ((centred * centred).mean(-1)[..., None] + 1e-6) ** -0.5
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
