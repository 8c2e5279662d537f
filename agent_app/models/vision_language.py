"""Ask a vision-language model about a picture."""

import functools
import math
import re
from typing import NamedTuple

from PIL import Image

from agent_app.config.device import is_cuda
from agent_app.core.context import CallContext
from agent_app.core.errors import Message, ToolRefusal
from agent_app.media.index import kept_as_json
from agent_app.media.picture import Picture
from agent_app.models.interfaces import Generation, Prompt, TextGenerator
from agent_app.models.loading import shared, weights
from agent_app.models.openvino.runtime import fetch_to_convert
from agent_app.models.openvino.smolvlm import ConvertedSmolVLM
from agent_app.models.openvino.smolvlm_format import SmolFormat
from agent_app.models.worker import Worker

_KEPT_FOR_PICTURE_AND_REPLY = 1500
_THROUGH_LAST_SENTENCE = re.compile(r".*(?:[.!?](?=\s)|[。！？])", re.DOTALL)


class Guess(NamedTuple):
    text: str
    confidence: float
    """The product of its tokens' probabilities."""


class VisionLanguageModel:
    def __init__(
        self, context: CallContext, name: str, device: str, longest_side: int, may_convert: bool = True
    ) -> None:
        self._name, self._longest_side = name, longest_side
        is_convertible = may_convert and not is_cuda(device)
        folder = fetch_to_convert(context, name, 2 * is_convertible)
        is_convertible = is_convertible and SmolFormat.fits(folder, longest_side)
        self.generator: TextGenerator = (is_convertible and ConvertedSmolVLM.load(context, name, folder)) or _published(
            context, name, device, longest_side
        )
        self.worker = Worker(self._answer_all, self.generator.batch_size)

    def ask(self, context: CallContext, picture: Picture, question: str, max_tokens: int, opening: str = "") -> Guess:
        def answer() -> Guess:
            chat = self.generator.chat
            text, room = chat.about_picture(question, opening), chat.context_tokens - _KEPT_FOR_PICTURE_AND_REPLY
            if len(chat.encode(text)) > room:
                raise ToolRefusal(
                    Message("The question is longer than the {} tokens that the vision model can read.", room)
                )
            prepared = self.generator.prepared(text, functools.partial(self._fitted, picture))
            return self._guess(opening, self.worker(context, Prompt(picture, text, max_tokens, prepared)))

        kept = kept_as_json(f"reply {(self._name, self._longest_side, question, max_tokens, opening)}", Guess)
        return picture.remember((self, question, max_tokens, opening), answer, kept)

    def _fitted(self, picture: Picture) -> Image.Image:
        image = picture.at_least(self._longest_side)
        scale = min(1.0, self._longest_side / max(image.size))
        width, height = (max(32, round(side * scale)) for side in image.size)
        return image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)

    def _answer_all(self, prompts: list[Prompt]) -> list[Generation]:
        return self.generator.generate(prompts, self.worker.is_abandoned)

    def _guess(self, opening: str, generation: Generation) -> Guess:
        chat = self.generator.chat
        text = (opening + chat.decode(generation.tokens)).strip()
        was_cut = chat.special_tokens.isdisjoint(generation.tokens[-1:])
        whole = _THROUGH_LAST_SENTENCE.match(text + " ") if was_cut else None
        return Guess(whole[0] if whole else text, math.prod(generation.probabilities))


def _published(context: CallContext, name: str, device: str, longest_side: int) -> TextGenerator:
    with weights(context, name):
        from agent_app.models.pytorch.chat import ChatWeights, VisionChatFormat
        from agent_app.models.pytorch.vision_language import PublishedVisionModel

    chat = VisionChatFormat(context, name, longest_side)
    return PublishedVisionModel(shared(context, ChatWeights, name, device), chat)
