"""The reader's file: its pieces, its symbols, and weights that are rounded so that they compress."""

import json
import threading
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from cachetools import cached

SHIPPED = Path(__file__).with_name("reader.npz")


class Weights(NamedTuple):
    arrays: dict[str, np.ndarray]
    pieces: list[Any]
    symbols: list[str]


def load_weights(path: Path = SHIPPED) -> Weights:
    with np.load(path) as file:
        stored = dict(file)
    facts = json.loads(stored.pop("facts").tobytes())
    steps = {name.removesuffix(":step"): stored.pop(name) for name in list(stored) if name.endswith(":step")}
    return Weights({name: array * steps.get(name, np.float32(1)) for name, array in stored.items()}, **facts)


@cached({}, condition=threading.Condition())
def shipped_weights() -> Weights:
    """A second caller waits for the first."""
    return load_weights()


def save_weights(weights: Weights, path: Path, levels: float) -> None:
    """Large matrices are kept as whole numbers of steps, `levels` to a column's standard deviation."""
    stored: dict[str, Any] = {}
    for name, array in weights.arrays.items():
        stored[name] = array.astype(np.float32)
        if array.size > 100_000:
            step = np.maximum(array.std(0) / levels, np.abs(array).max(0) / 127).astype(np.float32)
            # Rounding to the nearest step would undo a short training, which moves few weights by half of one.
            steps = np.floor(array / step + np.random.default_rng(0).random(array.shape)).clip(-127, 127)
            stored |= {name: steps.astype(np.int8), f"{name}:step": step}
    facts = json.dumps({"pieces": weights.pieces, "symbols": weights.symbols}).encode()
    np.savez_compressed(path, facts=np.frombuffer(facts, np.uint8), **stored)
