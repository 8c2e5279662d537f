"""What OpenVINO and PyTorch each provide, so that the code before and after a network is written once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image

from agent_app.media.picture import Picture

# Arrays in and arrays out: the detector, the sentence encoder and OCR.
Network = Callable[..., Sequence[np.ndarray]]


class Prompt(NamedTuple):
    picture: Picture
    image: Callable[[], Image.Image]
    """The picture, scaled for the model."""
    text: str
    max_tokens: int
    opening: str = ""
    """The first words of the reply."""


class Generation(NamedTuple):
    tokens: list[int]
    probabilities: list[float]


class TextGenerator(Protocol):
    """A vision-language model that decodes greedily."""

    batch_size: int

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]: ...
