"""What OpenVINO and PyTorch each provide, so that the code before and after a network is written once."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from PIL import Image

from agent_app.media.picture import Picture

# Arrays in and arrays out: the detector, the sentence encoder and OCR.
Network = Callable[..., Sequence[np.ndarray]]


class Prompt(NamedTuple):
    picture: Picture
    text: str
    max_tokens: int
    prepared: Any
    """What the generator's `prepared` gave."""


class Generation(NamedTuple):
    tokens: list[int]
    probabilities: list[float]


class VisionFormat(Protocol):
    context_tokens: int
    special_tokens: set[int]

    def about_picture(self, question: str, opening: str) -> str:
        """The prompt, which ends with the reply's first words."""
        ...

    def encode(self, text: str) -> list[int]: ...

    def decode(self, tokens: list[int]) -> str: ...


class TextGenerator(Protocol):
    """A vision-language model that decodes greedily."""

    batch_size: int

    @property
    def chat(self) -> VisionFormat: ...

    def prepared(self, text: str, image: Callable[[], Image.Image]) -> Any:
        """The part of the work that can be done on the caller's thread."""
        ...

    def generate(self, prompts: Sequence[Prompt], is_abandoned: Callable[[], bool]) -> list[Generation]: ...
